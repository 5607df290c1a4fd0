package dev.icekeel.diagnose.check.finding;

/**
 * A kind of fault.
 *
 * @param depth the least depth at which it can be found
 * @param description the fault in a sentence, as the page of rules has it
 */
public record Rule(String name, Depth depth, String description) {}
