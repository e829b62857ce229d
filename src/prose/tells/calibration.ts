// Written by research/tells/calibrate.ts. Run it again after changing a detector.
import type { Rates } from "./reading.ts";

export const RATES: Rates = {
"overused-word": {"human":4.74,"spread":3.27,"model":42.49},
"not-but": {"human":0.13,"spread":1,"model":0.65},
"not-fragment": {"human":0.04,"spread":1,"model":1.14},
"staccato": {"human":0.01,"spread":1,"model":1.69},
"dash": {"human":3.31,"spread":2.88,"model":7.19},
"simile": {"human":0.55,"spread":1,"model":1.77},
"trailing-pose": {"human":0.16,"spread":1,"model":3.04},
"stock-reaction": {"human":0.04,"spread":1,"model":1.85},
"vague-something": {"human":0.01,"spread":1,"model":0.2},
"abstract-weight": {"human":0.06,"spread":1,"model":0.73},
"triad": {"human":0.07,"spread":1,"model":0.18},
};

/** The most over-used first. */
export const OVERUSED: ReadonlySet<string> = new Set(
  `voice need fingers gaze someone breath blood skin hum stepped watching pulse hissed weight beneath chest
  barely whispered tightened knife watched pulsed stomach sharp walls smelled slow flickered closer pressed
  patterns hit muttered ribs blinked chaos metal grabbed counter edges humming jaw grip wrist froze slipped
  research tight slammed steady storm echoed security breathing normal mid shadows palm shifted blade anyway
  dust flickering knuckles doorway gut curled mug teeth smell knelt text brushing crouched rusted shoved glow
  hummed split revealing systems wrists ghost ache slid collapsed shift scar crackled loomed tilted tucked chip
  swallowed crack notebook mirror bones dawn scanning mask clutched screamed access hunched spine twisted
  practiced locked stack deeper shattered gripped threat battered spun emergency snorted echoing chains creaked
  lingered fluid softer barked twitched center streaked desperation checked disappear rot messages burn tasted
  code ducked pretending flinch bleeding studied cat bled ghosts sweat scream grunted stiffened focused flared
  groaned network guards faster metallic respond palms ached testing slamming precision soaked numbers clicked
  growled maintenance copper protect wake scanned fragile dirt precise painting click posture cracks rust
  sharper lullaby silhouette lungs shifts rigged gasped blinking gripping smells shallow stepping hiss signature
  stilled breathed pulses scrambled bone paint edged tremor shelves oil hammering sideways pinned tracing
  scraped frantic handwriting frozen scraping route pad cramped calculating crooked hauled crashed vibrated
  knock angles bruised breathe clattered cuffs blink sip stung tapping matched faltered scrape tasting sets
  huddled drowning racing wincing snapping bleed surge perched smelling reflecting spinning stacked legged gear
  plates slower makeshift feeding sterile seared stubborn breaks boarded filtered hook launched`.split(/\s+/),
);
