package dev.icekeel.query.relation;

/** How many data files a scan read, and how many it skipped on the metadata's word. */
public record FileCounts(long read, long skipped) {
  public static final FileCounts NONE = new FileCounts(0, 0);
}
