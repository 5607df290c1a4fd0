package dev.icekeel.query;

/**
 * How a statement treats a table's metadata, its damage and its store.
 *
 * @param prune whether files are skipped on the word of partitions and bounds
 * @param partial whether a damaged table gives what is readable of it, instead of a refusal
 * @param downloadLimit the bytes beyond which the statement is refused as a {@link LargeDownload}
 * @param cached whether what earlier statements downloaded may be used
 */
public record QueryOptions(boolean prune, boolean partial, long downloadLimit, boolean cached) {
  public static final long USUAL_DOWNLOAD_LIMIT = 1L << 30;
  public static final QueryOptions DEFAULT = new QueryOptions(true, false);

  public QueryOptions(boolean prune, boolean partial) {
    this(prune, partial, USUAL_DOWNLOAD_LIMIT, true);
  }

  public QueryOptions downloadingUpTo(long bytes) {
    return new QueryOptions(prune, partial, bytes, cached);
  }

  /** For a check: every byte comes from the store, however many there are. */
  public QueryOptions fromStore() {
    return new QueryOptions(prune, partial, Long.MAX_VALUE, false);
  }
}
