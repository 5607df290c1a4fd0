package dev.icekeel.diagnose.check.finding;

/** Why a rule was not checked, or not everywhere. */
public record Gap(Rule rule, String why) {}
