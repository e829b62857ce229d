import { DAY_MS } from "../text/day.ts";

/** The days and times at which a chapter is released. */
export interface Schedule {
  /** 0 is Sunday. */
  days: number[];
  /** Since midnight, in order. */
  minutes: number[];
  zone: string;
}

const DAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];
const RUNS: Record<string, string> = { daily: "sun-sat", weekdays: "mon-fri", weekends: "sat-sun" };

export const SCHEDULE_FORM =
  'Give days and a time, and a time zone if it is not UTC: "Mon Wed Fri 18:00 Europe/London"';

function daysIn(word: string): number[] | undefined {
  const [first = -1, last = first, more] = (Object.hasOwn(RUNS, word) ? (RUNS[word] ?? "") : word)
    .split("-")
    .map((name) => DAYS.findIndex((day) => name.length >= 3 && `${day}s`.startsWith(name)));
  if (first < 0 || last < 0 || more !== undefined) return undefined;
  return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, i) => (first + i) % 7);
}

function minuteIn(word: string): number | undefined {
  const [, hour, minute = "0", half] = /^(\d{1,2})(?=[:ap])(?::([0-5]\d))?([ap]m)?$/.exec(word) ?? [];
  if (!hour || Number(hour) > (half ? 12 : 23)) return undefined;
  return 60 * (half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour)) + Number(minute);
}

const clockIn = (timeZone: string) => new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });

function isZone(word: string): boolean {
  try {
    return Boolean(clockIn(word));
  } catch {
    return false;
  }
}

/** Undefined for anything but a schedule. With no days, it is daily. */
export function scheduleIn(text: string): Schedule | undefined {
  const schedule: Schedule = { days: [], minutes: [], zone: "UTC" };
  const words = text.replace(/ (?=[ap]m\b)/gi, "").split(/[\s,;]+/);
  for (const word of words.filter((each) => !/^(?:|at|and|on|every|day)$/i.test(each))) {
    const [days, minute] = [daysIn(word.toLowerCase()), minuteIn(word.toLowerCase())];
    if (days) schedule.days.push(...days);
    else if (minute !== undefined) schedule.minutes.push(minute);
    else if (isZone(word)) schedule.zone = word;
    else return undefined;
  }
  const { days, minutes, zone } = schedule;
  if (minutes.length === 0) return undefined;
  return {
    days: [...new Set(days.length > 0 ? days : DAYS.keys())],
    minutes: [...new Set(minutes)].sort((a, b) => a - b),
    zone,
  };
}

/** How far a zone's clocks are ahead of UTC at any moment. */
function offsetsIn(zone: string): (at: number) => number {
  // Most books never need the zone data, which is slow to load.
  if (zone === "UTC") return () => 0;
  const clock = clockIn(zone);
  return (at) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(clock.format(at)) ?? [];
    return (sign === "-" ? -60_000 : 60_000) * (60 * Number(hours) + Number(minutes));
  };
}

/** The moments that a schedule names after a given one, without end. */
export function* slotsAfter({ days, minutes, zone }: Schedule, after: number): Generator<number, never> {
  const offsetAt = offsetsIn(zone);
  for (let midnight = (Math.floor(after / DAY_MS) - 1) * DAY_MS; ; midnight += DAY_MS) {
    for (const minute of days.includes(new Date(midnight).getUTCDay()) ? minutes : []) {
      const onTheClock = midnight + minute * 60_000;
      const at = onTheClock - offsetAt(onTheClock - offsetAt(onTheClock));
      if (at > after) yield at;
    }
  }
}
