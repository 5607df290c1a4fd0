package dev.icekeel.diagnose.search;

import dev.icekeel.table.AsOf;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.ContentFile;

/** Something found in a table, and how to get there. */
public record SearchHit(Kind kind, String title, String detail, Target target) {
  public enum Kind {
    METADATA_FILE,
    SNAPSHOT,
    BRANCH,
    TAG,
    MANIFEST_LIST,
    MANIFEST,
    DATA_FILE,
    POSITION_DELETES,
    EQUALITY_DELETES,
    DELETION_VECTOR,
    STATISTICS_FILE,
    OTHER_FILE;

    static Kind of(ContentFile file) {
      return switch (file.content()) {
        case DATA -> DATA_FILE;
        case POSITION_DELETES -> file.isDeletionVector() ? DELETION_VECTOR : POSITION_DELETES;
        case EQUALITY_DELETES -> EQUALITY_DELETES;
        case UNKNOWN -> OTHER_FILE;
      };
    }
  }

  /** Where a hit leads. */
  public sealed interface Target {}

  public record ToNode(NodeAddress address) implements Target {}

  public record ToPointInHistory(AsOf asOf) implements Target {}

  static SearchHit of(Kind kind, String title, String detail, NodeAddress node) {
    return new SearchHit(kind, title, detail, new ToNode(node));
  }
}
