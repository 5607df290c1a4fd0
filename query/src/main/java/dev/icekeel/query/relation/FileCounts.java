package dev.icekeel.query.relation;

/**
 * The data files of a scan.
 *
 * @param kept those that an engine reads
 * @param ruledOut those that an engine skips on the metadata's word
 * @param searched how many of those that are ruled out were read all the same
 */
public record FileCounts(long kept, long ruledOut, long searched) {
  public static final FileCounts NONE = new FileCounts(0, 0);

  public FileCounts(long kept, long ruledOut) {
    this(kept, ruledOut, 0);
  }

  public long read() {
    return kept + searched;
  }

  public long skipped() {
    return ruledOut - searched;
  }

  public FileCounts plus(FileCounts other) {
    return new FileCounts(kept + other.kept, ruledOut + other.ruledOut, searched + other.searched);
  }
}
