// What books call their divisions. Each entry is the source of a pattern, to be matched against lower case.

export const PART =
  "book|part|volume|vol\\.?|arc|act|season|phase|livre|partie|tome|parte|libro|livro|tomo|volumen|teil|buch|band|deel|boek|" +
  "część|księga|tom|del|bok|bog|část|díl|kniha|часть|частина|книга|том";

export const PROLOGUE =
  "prologue|prolog|pr[oó]logo|proloog|prologi|prológus|prelude|prélude|preludio|vorspiel|proem|πρόλογος|пролог|" +
  "楔子|序章|序幕|引子|プロローグ|프롤로그|서장";

export const EPILOGUE =
  "epilogue|epilog|épilogue|ep[ií]logo|epiloog|epilogi|epilógus|finale|coda|postlude|nachspiel|επίλογος|эпилог|епілог|" +
  "尾声|尾聲|终章|終章|エピローグ|에필로그|종장";

export const INTERLUDE =
  "interlude|intermission|side story|bonus (?:chapter|story|scene)|extra(?: chapter| story)?|omake|chapter the last|" +
  "last chapter|conclusion|intermède|interludio|interlúdio|intermezzo|zwischenspiel|interludium|интерлюдия|інтерлюдія|" +
  "番外[篇編]?|外[传傳伝]|间章|間章|幕間|閑話|間話|최종화|最終話|最終章|외전|번외|막간";

export const CONTENTS =
  "(?:table of )?contents|table des matières|sommaire|inhalt(?:sverzeichnis)?|[ií]ndice|sommario|sumário|inhoud(?:sopgave)?|" +
  "spis treści|innehåll|indhold|obsah|содержание|оглавление|зміст|目 ?[录錄次]|목차|차례";

const FOREWORD =
  "(?:author['’]?s |translator['’]?s )?(?:preface|foreword|introduction)(?: (?:to|by) .{1,50})?|dedication|epigraph|" +
  "copyright|title page|cover|synopsis|blurb|(?:list of )?illustrations|dramatis personae|cast of characters|readme|licen[cs]e|" +
  "préface|avant-propos|dédicace|vorwort|vorrede|einleitung|widmung|impressum|prefacio|introducción|dedicatoria|prefazione|" +
  "introduzione|premessa|dedica|prefácio|introdução|dedicatória|voorwoord|inleiding|przedmowa|wstęp|förord|forord|předmluva|" +
  "предисловие|от автора|посвящение|аннотация|передмова|前言|自序|序言?|简介|内容简介|まえがき|前書き|はじめに|あらすじ|登場人物|서문|머리말";

/** What is named so stands after the story. */
export const AFTERWORD =
  "(?:author['’]?s |translator['’]?s )?afterword(?: (?:to|by) .{1,50})?|acknowledge?ments?|about the (?:author|publisher)|" +
  "also by .{1,50}|appendix|glossary|colophon|postface|remerciements|[àa] propos de l['’]aut(?:eur|rice|eure)|nachwort|" +
  "danksagung|anhang|über (?:den autor|die autorin)|posfacio|agradecimientos|sobre (?:el|la|[oa]) autora?|postfazione|" +
  "ringraziamenti|posfácio|agradecimentos|nawoord|dankwoord|posłowie|podziękowania|efterord|etterord|doslov|послесловие|" +
  "благодарности|об авторе|післямова|后记|後記|跋|附录|附錄|あとがき|後書き|후기|작가의 말";

const NOTES =
  "(?:foot|end)?notes|(?:author|translator|transcriber|editor|publisher)['’]?s?['’]? notes?|note de l['’]aut(?:eur|rice)|" +
  "nota del(?:l['’]| la | )autor[ae]?|nota d[oa] autora?|anmerkungen|примечания";

export const MATTER = `${FOREWORD}|${AFTERWORD}|${NOTES}`;
