package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.finding.Depth;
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

  protected Check(String name, Depth depth, String description) {
    this(new Rule(name, depth, description));
  }

  @Override
  public final Rule rule() {
    return rule;
  }
}
