package dev.icekeel.diagnose.check;

import dev.icekeel.catalog.Notice;
import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.diagnose.check.finding.NotChecked;
import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckOptions;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.FindingBuilder;
import dev.icekeel.diagnose.check.inspection.FindingCollector;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.diagnose.check.storage.StorageUse;
import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Checks one table. Damage is a finding, and what cannot be reached is a gap; neither is thrown.
 */
public final class Checker {
  /** How a gap starts that is Icekeel's own fault. */
  public static final String INTERNAL_FAILURE = "Something went wrong in Icekeel itself: ";

  private static final List<Rule> RULES = new Checks(new FindingCollector(), Depth.DATA).rules();

  private final LoadedTable loaded;
  private final AsOf asOf;
  private final CheckOptions options;
  private final Progress progress;

  public Checker(LoadedTable loaded, AsOf asOf, CheckOptions options, Progress progress) {
    this.loaded = loaded;
    this.asOf = asOf;
    this.options = options;
    this.progress = progress;
  }

  public static List<Rule> rules() {
    return RULES;
  }

  public Report check(Depth depth) {
    return new Run(depth).through(Optional.of(depth), null);
  }

  /** Hands on a report after the metadata file and after each cheaper depth. */
  public Report check(Depth depth, Consumer<Report> interim) {
    return new Run(depth).through(Optional.of(depth), interim);
  }

  /** Checks the metadata file alone, which needs no further reading. */
  public Report glance() {
    return new Run(Depth.METADATA).through(Optional.empty(), null);
  }

  private final class Run {
    private final FindingCollector collector = new FindingCollector();
    private final Checks checks;

    Run(Depth depth) {
      checks = new Checks(collector, depth);
    }

    Report through(Optional<Depth> goal, @Nullable Consumer<Report> interim) {
      Optional<Table> readable = loaded.readableTable();
      loaded.metadata().damage().ifPresent(damage -> damagedMetadata(damage, readable));
      if (readable.isEmpty()) {
        return withoutTable(goal);
      }
      var table = new CheckContext(loaded, readable.get().at(asOf), collector, options, progress);
      var features = new Features(table);
      int version = table.metadata().formatVersion();
      boolean isKnownVersion = version >= 1 && version <= TableMetadata.DRAFT_VERSION;
      checks.each(
          CheckStage.OnMetadata.class,
          check -> {
            if (isKnownVersion || check.rule() == Rule.UNSUPPORTED_VERSION) {
              check.metadata(table);
            }
          });
      if (!isKnownVersion) {
        skipAll("The rules of format version " + version + " are not known.");
        collector.leaveUnchecked(RoaringBitmap.bitmapOfRange(0, table.lineage().all().size()));
      }
      return isKnownVersion && goal.isPresent()
          ? deeper(table, features, goal.get(), interim)
          : report(table, goal, features, Optional.empty());
    }

    private Report deeper(
        CheckContext table, Features features, Depth goal, @Nullable Consumer<Report> interim) {
      BiConsumer<Optional<Depth>, Optional<StorageUse>> progressed =
          (reached, storage) -> {
            if (interim != null) {
              interim.accept(report(table, reached, features, storage));
            }
          };
      progressed.accept(Optional.empty(), Optional.empty());
      new ManifestPass(table, checks, features).run();
      Optional<StorageUse> storage = Optional.empty();
      if (goal.includes(Depth.FILES)) {
        progressed.accept(Optional.of(Depth.METADATA), storage);
        var files = new FilePass(table, checks);
        files.run();
        storage = Optional.of(files.storageUse());
        if (goal.includes(Depth.FOOTERS)) {
          progressed.accept(Optional.of(Depth.FILES), storage);
          new ContentPass(table, checks, features, files.listing(), goal).run();
        }
      }
      forgiveExpiry(table);
      return report(table, Optional.of(goal), features, storage);
    }

    /** An expiry that ran meanwhile deleted files rightly. */
    private void forgiveExpiry(CheckContext table) {
      if (!collector.hasFailed(Rule.MISSING_FILE)
          || loaded.notices().stream()
              .anyMatch(notice -> notice.kind() == Notice.Kind.EARLIER_VERSION)) {
        return;
      }
      try {
        LoadedTable now = loaded.reload(progress);
        now.metadata()
            .decoded()
            .filter(_ -> now.differsFrom(loaded))
            .ifPresent(
                metadata ->
                    collector.withdraw(
                        Rule.MISSING_FILE,
                        RoaringBitmap.bitmapOf(
                            table.lineage().all().stream()
                                .filter(
                                    snapshot -> metadata.snapshots().byId(snapshot.id()).isEmpty())
                                .mapToInt(table.lineage()::positionOf)
                                .toArray())));
      } catch (Refusal e) {
        collector.couldNotCheck(
            Rule.MISSING_FILE,
            "The table could not be loaded again, to see whether an expiry explains the missing files. "
                + e.getMessage());
      }
    }

    private void damagedMetadata(Damage damage, Optional<Table> earlier) {
      if (!damage.isFault()) {
        collector.couldNotCheck(Rule.UNREADABLE_FILE, damage.message());
        return;
      }
      Optional<String> name = earlier.map(table -> FileNames.of(table.metadataFile().path()));
      new FindingBuilder(
              collector,
              damage.kind() == Damage.Kind.MISSING ? Rule.MISSING_FILE : Rule.UNREADABLE_FILE,
              loaded.metadataFile())
          .says(
              "The current metadata file {}, so no engine can load the table. {}",
              damage.detail(),
              name.map(
                      each ->
                          "The rest of this check is of "
                              + each
                              + ", the last version that can be read.")
                  .orElse("No earlier version can be read either."))
          .repair(
              repairs ->
                  name.map(
                          each ->
                              repairs
                                  .repoint(each)
                                  .after(
                                      "Restore the file from a backup or an earlier object version. If you cannot, replay the lost commit after this:"))
                      .orElseGet(
                          () ->
                              new Repair(
                                  (damage.kind() == Damage.Kind.MISSING
                                          ? "If the table's folder was moved or renamed, put it back; if not, restore"
                                          : "Restore")
                                      + " a metadata file from a backup. Failing that, create a table and add the data files to it; icekeel dump reads any manifest that is left.")))
          .error();
    }

    private Report withoutTable(Optional<Depth> goal) {
      skipAll(loaded.metadata().damage().orElseThrow().message());
      List<Finding> findings =
          collector.findings(
              new SnapshotOrder(Snapshots.NONE, Optional.empty()),
              new Repairs(
                  loaded.name(), FileNames.folderOf(loaded.metadataFile()), Optional.empty()));
      return new Report(
          loaded.name().toString(),
          loaded.metadataFile(),
          goal,
          options.now(),
          Optional.empty(),
          Optional.empty(),
          findings,
          gaps(goal),
          Optional.empty(),
          List.of(),
          Optional.empty(),
          Optional.empty());
    }

    private void skipAll(String why) {
      RULES.stream()
          .filter(rule -> !collector.hasFailed(rule) && collector.gapOf(rule).isEmpty())
          .forEach(rule -> collector.couldNotCheck(rule, why));
    }

    private List<NotChecked> gaps(Optional<Depth> reached) {
      return RULES.stream()
          .filter(rule -> reached.orElse(Depth.METADATA).includes(rule.depth()))
          .flatMap(rule -> collector.gapOf(rule).stream())
          .toList();
    }

    private Report report(
        CheckContext table,
        Optional<Depth> reached,
        Features features,
        Optional<StorageUse> storage) {
      Optional<Recovery> recovery = reached.map(_ -> Recovery.of(table));
      TableMetadata metadata = table.metadata();
      String folder =
          metadata.metadataLog().isEmpty()
              ? metadata
                  .location()
                  .map(location -> Locations.child(location, "metadata"))
                  .orElse(FileNames.folderOf(loaded.metadataFile()))
              : FileNames.folderOf(metadata.metadataLog().getLast().file());
      List<Finding> findings =
          collector.findings(
              table.lineage(),
              new Repairs(loaded.name(), folder, recovery.flatMap(Recovery::lastReadable)));
      Map<Rule, Integer> order =
          IntStream.range(0, RULES.size())
              .boxed()
              .collect(Collectors.toMap(RULES::get, position -> position));
      findings.sort(
          Comparator.comparing(Finding::severity)
              // No other repair can run until the table loads.
              .thenComparing(
                  finding ->
                      !(loaded.metadata().damage().isPresent()
                          && finding.file().equals(loaded.metadataFile())))
              .thenComparing(finding -> order.getOrDefault(finding.rule(), 0))
              .thenComparing(
                  finding -> finding.firstSnapshot().map(table.lineage()::positionOf).orElse(-1))
              .thenComparing(Finding::file));
      return new Report(
          loaded.name().toString(),
          table.metadataFile().path(),
          reached,
          options.now(),
          Optional.of(metadata),
          table.lineage().selected(),
          findings,
          gaps(reached),
          recovery,
          features.list(),
          storage,
          Retention.of(table));
    }
  }
}
