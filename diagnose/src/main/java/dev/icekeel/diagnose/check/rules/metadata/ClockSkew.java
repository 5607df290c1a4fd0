package dev.icekeel.diagnose.check.rules.metadata;

import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.table.metadata.MetadataLogEntry;
import dev.icekeel.table.metadata.SnapshotLogEntry;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Quantities;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class ClockSkew extends Check implements CheckStage.OnMetadata {
  /** What Iceberg Java allows between the clocks of two writers. */
  private static final Duration TOLERATED = Duration.ofMinutes(1);

  ClockSkew() {
    super(Rule.CLOCK_SKEW);
  }

  @Override
  public void metadata(CheckContext table) {
    TableMetadata metadata = table.metadata();
    log(
        table,
        "snapshot-log",
        metadata.snapshotLog().stream().map(SnapshotLogEntry::madeCurrentAt));
    log(table, "metadata-log", metadata.metadataLog().stream().map(MetadataLogEntry::writtenAt));
    metadata
        .lastUpdated()
        .filter(updated -> updated.minus(TOLERATED).isAfter(table.surroundings().now()))
        .ifPresent(
            updated ->
                table
                    .fault(this)
                    .says(
                        "The table was last updated at {}, which by this machine's clock is in the future. Until then, commits can be refused.",
                        Quantities.instant(updated))
                    .repair(_ -> new Repair("Set the clock of the writer, or of this machine."))
                    .warning());
  }

  private void log(CheckContext table, String name, Stream<Instant> entries) {
    List<Instant> times = Stream.concat(entries, table.metadata().lastUpdated().stream()).toList();
    boolean endsInUpdate = table.metadata().lastUpdated().isPresent();
    IntStream.range(1, times.size())
        .filter(i -> times.get(i).plus(TOLERATED).isBefore(times.get(i - 1)))
        .findFirst()
        .ifPresent(
            i ->
                table
                    .fault(this)
                    .says(
                        "{}[{}] is at {}, but {} is at {}. Iceberg Java refuses a step back of more than a minute.",
                        name,
                        i - 1,
                        Quantities.instant(times.get(i - 1)),
                        endsInUpdate && i == times.size() - 1
                            ? "last-updated-ms"
                            : "the entry after it",
                        Quantities.instant(times.get(i)))
                    .repair(
                        repairs ->
                            repairs
                                .editMetadata(
                                    "correct the timestamp-ms of " + name + "[" + (i - 1) + "]")
                                .after("Set the writers' clocks."))
                    .error());
  }
}
