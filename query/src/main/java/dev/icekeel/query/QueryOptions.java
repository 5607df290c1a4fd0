package dev.icekeel.query;

/**
 * How a statement treats a table's metadata and its damage.
 *
 * @param prune whether files are skipped on the word of partitions and bounds
 * @param partial whether a damaged table gives what is readable of it, instead of a refusal
 */
public record QueryOptions(boolean prune, boolean partial) {
  public static final QueryOptions DEFAULT = new QueryOptions(true, false);
}
