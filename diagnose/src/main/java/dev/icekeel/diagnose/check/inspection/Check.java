package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.finding.Rule;

/**
 * The logic of a rule. A check implements the {@link CheckStage}s at which it has something to look
 * at, and lives for one run.
 */
public abstract class Check implements CheckStage {
  private final Rule rule;

  protected Check(Rule rule) {
    this.rule = rule;
  }

  @Override
  public final Rule rule() {
    return rule;
  }
}
