export interface CoreRules {
  /** TOSA's custom forms use clauses such as `axis(1)`, and refuse an op's own attributes in the braces. */
  readonly keywordSpelling: boolean;
  /** `!tosa.block_scaled` exists. */
  readonly blockScaledType: boolean;
}
