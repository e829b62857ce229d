/**
 * Words that pass the counts only because the novels are old or about other things: today's everyday words, plain
 * names of things, and the plain verbs of any modern action scene. Telling a writer to avoid them would be bad advice.
 * The list is model-labelled.
 */
export const PLAIN_WORDS: ReadonlySet<string> = new Set(
  `need needed needs someone anyway normal research security systems access text code network messages numbers emergency
  maintenance checked checking testing center route gear sets breaks respond protect threat disappear pretending wake
  faster slower slow closer watching watched feeding boarded launched mid signature handwriting painting paint
  blood skin knife blade walls metal counter storm dust doorway mug teeth smell smells smelled smelling chip notebook
  mirror dawn mask stack stacked chains cat guards copper dirt shelves oil pad cuffs plates hook legged sweat bone
  stomach wrist wrists lullaby ghosts scar frozen bleeding burn knock split locked rigged sideways stubborn
  hit grabbed shoved slammed slamming stepped stepping slid slipped ducked hauled crashed screamed scream muttered
  grunted groaned snorted growled barked collapsed spun pinned racing spinning tucked crouched knelt click clicked
  soaked battered cramped drowning sip snapping matched voice`.split(/\s+/),
);
