package dev.icekeel.table;

import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Times;
import java.math.BigInteger;
import java.time.Instant;

/** A point in a table's history, as a user names it. */
public sealed interface AsOf {
  AsOf NOW = new Now();

  /** The current snapshot under the current schema. */
  record Now() implements AsOf {}

  /** A snapshot under its own schema. */
  record SnapshotId(long id) implements AsOf {}

  /** A branch, under the current schema, or a tag, under its snapshot's. */
  record Ref(String name) implements AsOf {}

  /** The snapshot that was current at a time, under its own schema. */
  record Time(Instant time) implements AsOf {}

  /**
   * Reads a branch, tag, snapshot id, label such as "#14", time or "now", in that order of
   * preference.
   */
  static AsOf parse(String text, TableMetadata metadata) {
    String word =
        metadata.refs().containsKey(text.strip())
            ? text.strip()
            : text.strip().replaceFirst("^(['\"`])(.*)\\1$", "$2");
    if (metadata.refs().containsKey(word)) {
      return new Ref(word);
    }
    if (word.matches("-?\\d+") && new BigInteger(word).bitLength() < Long.SIZE) {
      return new SnapshotId(Long.parseLong(word));
    }
    if (word.equalsIgnoreCase("now")) {
      return NOW;
    }
    Snapshots snapshots = metadata.snapshots();
    return snapshots.inOrder().stream()
        .filter(snapshot -> word.startsWith("#") && snapshots.label(snapshot).equals(word))
        .findFirst()
        .<AsOf>map(snapshot -> new SnapshotId(snapshot.id()))
        .or(() -> Times.parse(word).map(Time::new))
        .orElseGet(() -> new Ref(word));
  }
}
