package dev.icekeel.diagnose.check.finding;

/** Why a rule was not checked, or not everywhere. */
public record NotChecked(Rule rule, String why) {
  public NotChecked withoutData() {
    return new NotChecked(rule, Message.withoutData(why));
  }
}
