package dev.icekeel.table;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotLogEntry;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;

/** Finds the snapshot and schema that an {@link AsOf} means. */
final class TimeTravel {
  private final Table table;
  private final TableMetadata metadata;

  private TimeTravel(Table table) {
    this.table = table;
    this.metadata = table.metadata();
  }

  static TableState resolve(Table table, AsOf asOf) {
    var travel = new TimeTravel(table);
    return switch (asOf) {
      case AsOf.Now _ -> travel.now(asOf);
      case AsOf.SnapshotId(long id) -> travel.underOwnSchema(asOf, travel.byId(id));
      case AsOf.Ref(String name) -> travel.byRef(asOf, name);
      case AsOf.Time(Instant time) -> travel.underOwnSchema(asOf, travel.byTime(time));
    };
  }

  private TableState now(AsOf asOf) {
    Optional<Snapshot> current = metadata.currentSnapshot();
    Optional<String> fault = Optional.empty();
    if (current.isEmpty()) {
      SnapshotRef main = metadata.refs().get(SnapshotRef.MAIN);
      if (metadata.currentSnapshotId().isPresent()) {
        fault =
            Optional.of(
                "names "
                    + metadata.currentSnapshotId().getAsLong()
                    + " as the current snapshot, but does not list it; choose another snapshot");
      } else if (main != null) {
        fault =
            Optional.of(
                "has no current snapshot, yet its branch main is at "
                    + main.snapshotId()
                    + "; choose that snapshot by its id");
      } else {
        fault =
            metadata.flawsUnder("current-snapshot-id").stream()
                .findFirst()
                .map(flaw -> "has no usable current snapshot: " + flaw.message());
      }
    }
    return state(asOf, current, metadata.schemas().currentId(), fault);
  }

  private TableState byRef(AsOf asOf, String name) {
    SnapshotRef ref = metadata.refs().get(name);
    if (ref == null) {
      if (name.equals(SnapshotRef.MAIN)) {
        return now(asOf);
      }
      throw new Refusal(
          table.name()
              + " has no branch or tag '"
              + name
              + "'"
              + (metadata.refs().isEmpty()
                  ? ""
                  : "; it has "
                      + metadata.refs().keySet().stream()
                          .limit(20)
                          .collect(Collectors.joining(", ")))
              + ". A snapshot id, or a time such as 2026-05-12 09:41, works too.");
    }
    Snapshot snapshot =
        metadata
            .snapshots()
            .byId(ref.snapshotId())
            .orElseThrow(
                () ->
                    new Refusal(
                        "'"
                            + name
                            + "' names snapshot "
                            + ref.snapshotId()
                            + ", which "
                            + table.metadataFile().path()
                            + " does not list. An earlier metadata file may."));
    return ref.isBranch()
        ? state(asOf, Optional.of(snapshot), metadata.schemas().currentId(), Optional.empty())
        : underOwnSchema(asOf, snapshot);
  }

  private Snapshot byId(long id) {
    return metadata
        .snapshots()
        .byId(id)
        .orElseThrow(
            () ->
                new Refusal(
                    table.name()
                        + " has no snapshot "
                        + id
                        + ". It may have expired; \"t$snapshots\" lists those that remain."
                        + asTime(id)));
  }

  /** A number is always an id, but one of 10 or 13 digits was more likely meant as a time. */
  private static String asTime(long number) {
    String digits = Long.toString(number);
    if (!digits.matches("[12]\\d{9}(\\d{3})?")) {
      return "";
    }
    Instant time =
        digits.length() == 10 ? Instant.ofEpochSecond(number) : Instant.ofEpochMilli(number);
    return " If the number is a time, write it as " + time + ".";
  }

  /** Through the log, since after a rollback or on a branch a snapshot's own time misleads. */
  private Snapshot byTime(Instant time) {
    List<SnapshotLogEntry> log = metadata.snapshotLog();
    String asked =
        "What " + table.name() + " held at " + Quantities.instant(time) + " is not known: ";
    metadata.flawsUnder("snapshot-log").stream()
        .findFirst()
        .ifPresent(
            flaw -> {
              throw new Refusal(asked + flaw.message() + ". Choose a snapshot by its id.");
            });
    SnapshotLogEntry entry =
        log.reversed().stream()
            .filter(candidate -> !candidate.madeCurrentAt().isAfter(time))
            .findFirst()
            .orElseThrow(
                () ->
                    new Refusal(
                        asked
                            + (log.isEmpty()
                                ? "its snapshot log is empty. Choose a snapshot by its id."
                                : "its snapshot log starts at "
                                    + log.getFirst().madeCurrentAt()
                                    + ". Choose a later time.")));
    return metadata
        .snapshots()
        .byId(entry.snapshotId())
        .orElseThrow(
            () ->
                new Refusal(
                    asked
                        + "snapshot "
                        + entry.snapshotId()
                        + " has expired. Choose a later time."));
  }

  private TableState underOwnSchema(AsOf asOf, Snapshot snapshot) {
    OptionalInt schemaId =
        snapshot.schemaId().isPresent() ? snapshot.schemaId() : metadata.schemas().currentId();
    return state(asOf, Optional.of(snapshot), schemaId, Optional.empty());
  }

  private TableState state(
      AsOf asOf, Optional<Snapshot> snapshot, OptionalInt schemaId, Optional<String> fault) {
    String file = table.metadataFile().path();
    Optional<Schema> schema =
        schemaId.isPresent() ? metadata.schemas().byId(schemaId.getAsInt()) : Optional.empty();
    Optional<Damage> obstacle =
        metadata.formatVersion() < 1 || metadata.formatVersion() > TableMetadata.DRAFT_VERSION
            ? Optional.of(
                Damage.unsupported(
                    file,
                    "has format version "
                        + metadata.formatVersion()
                        + ", and Icekeel reads versions 1 to "
                        + TableMetadata.NEWEST_ADOPTED_VERSION))
            : fault
                .or(() -> schemaFault(schemaId, schema))
                .or(() -> snapshot.flatMap(this::ambiguity))
                .map(detail -> Damage.corrupt(file, detail));
    List<Schema> all = metadata.schemas().all();
    return new TableState(
        table,
        asOf,
        snapshot,
        schema.orElseGet(() -> all.isEmpty() ? new Schema() : all.getLast()),
        obstacle,
        table.notices());
  }

  private Optional<String> schemaFault(OptionalInt id, Optional<Schema> found) {
    if (found.isPresent()) {
      Schema schema = found.get();
      return metadata.schemas().all().stream()
              .anyMatch(
                  other ->
                      other.schemaId() == schema.schemaId()
                          && !other.asStruct().equals(schema.asStruct()))
          ? Optional.of("lists two different schemas with the id " + schema.schemaId())
          : Optional.empty();
    }
    String lack =
        id.isPresent() ? "has no usable schema " + id.getAsInt() : "has no usable current schema";
    return Optional.of(
        lack
            + metadata.flawsUnder("schema").stream()
                .findFirst()
                .map(flaw -> ": " + flaw.message())
                .orElse(""));
  }

  private Optional<String> ambiguity(Snapshot snapshot) {
    Snapshots snapshots = metadata.snapshots();
    boolean differs =
        snapshots.listed().size() > snapshots.inOrder().size()
            && snapshots.listed().stream()
                .anyMatch(
                    other ->
                        other.id() == snapshot.id()
                            && !other.manifestList().equals(snapshot.manifestList()));
    return differs
        ? Optional.of("lists two different snapshots with the id " + snapshot.id())
        : Optional.empty();
  }
}
