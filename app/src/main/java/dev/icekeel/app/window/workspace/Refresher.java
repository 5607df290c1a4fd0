package dev.icekeel.app.window.workspace;

import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.TableState;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.task.TaskSlot;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Banner;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Loads a table again and says what is new. The selected snapshot stays. */
final class Refresher {
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(15);

  private final TableSession session;
  private final TableNotices notices;
  private final boolean isEarlierVersion;
  private final TaskSlot slot;
  private Instant lastCheck = Instant.now();

  Refresher(TableSession session, TableNotices notices, boolean isEarlierVersion) {
    this.session = session;
    this.notices = notices;
    this.isEarlierVersion = isEarlierVersion;
    this.slot = session.tasks().slot();
  }

  void refresh() {
    LoadedTable old = session.loaded().get();
    slot.start(
        "Refreshing " + old.name().name(),
        task -> isEarlierVersion ? old.atMetadataFile(old.metadataFile(), task) : old.reload(task),
        newer -> apply(old, newer),
        failure -> showFailure(Failures.message(failure)));
  }

  /**
   * Offers a refresh if there are new commits. A failure is ignored, since the user did not ask.
   */
  void checkForCommits() {
    if (isEarlierVersion
        || slot.isRunning()
        || Instant.now().isBefore(lastCheck.plus(CHECK_INTERVAL))) {
      return;
    }
    lastCheck = Instant.now();
    LoadedTable old = session.loaded().get();
    slot.start(
        "Looking for new commits",
        old::reload,
        newer -> {
          if (newer.readableTable().isPresent() && newer.differsFrom(old)) {
            notices.tell(
                new Banner(Tone.ACCENT, describeChanges(old, newer))
                    .action("Refresh", this::refresh));
          }
        },
        _ -> {});
  }

  private void apply(LoadedTable old, LoadedTable newer) {
    if (newer.readableTable().isEmpty()) {
      showFailure(newer.metadata().damage().orElseThrow().message());
      return;
    }
    Optional<Long> before = session.state().get().snapshot().map(Snapshot::id);
    AsOf asked = session.state().get().asOf();
    session.refresh(newer);
    TableState state = session.state().get();
    if (!newer.differsFrom(old)) {
      notices.tell(
          new Banner(
              Tone.NEUTRAL, "No new commits as of " + Quantities.instant(Instant.now()) + "."));
    } else if (state.asOf().equals(asked) && !before.equals(state.snapshot().map(Snapshot::id))) {
      notices.tell(
          new Banner(
              Tone.ACCENT, describeChanges(old, newer) + " This is the table as it is now."));
    } else if (before.isPresent() && !before.equals(state.snapshot().map(Snapshot::id))) {
      notices.tell(
          new Banner(
              Tone.WARNING,
              describeChanges(old, newer)
                  + " Snapshot "
                  + before.get()
                  + ", which you were looking at, is gone from the table, so this is Now."));
    } else if (state.asOf() instanceof AsOf.Now) {
      notices.tell(new Banner(Tone.ACCENT, describeChanges(old, newer)));
    } else {
      Optional<String> label = state.snapshot().map(state.table().metadata().snapshots()::label);
      String position = label.map(each -> " You are still at " + each + ".").orElse("");
      var banner = new Banner(Tone.ACCENT, describeChanges(old, newer) + position);
      notices.tell(
          banner.action(
              "Go to Now",
              () -> {
                banner.dismiss();
                session.travelTo(AsOf.NOW);
              }));
    }
  }

  private void showFailure(String why) {
    notices.tell(
        new Banner(Tone.WARNING, "Not refreshed: this is the table as it was last read. " + why)
            .action("Try again", this::refresh));
  }

  private static String describeChanges(LoadedTable old, LoadedTable newer) {
    TableMetadata before = old.readableTable().orElseThrow().metadata();
    TableMetadata after = newer.readableTable().orElseThrow().metadata();
    long commits =
        after.snapshots().inOrder().stream()
            .filter(snapshot -> before.snapshots().byId(snapshot.id()).isEmpty())
            .count();
    if (!before.uuid().equals(after.uuid())) {
      return "Another table has taken this name: its UUID differs.";
    }
    if (commits > 0) {
      return Quantities.count(commits, "new commit") + ".";
    }
    return before.currentSnapshotId().equals(after.currentSnapshotId())
        ? "The table's metadata has changed, with no new snapshot."
        : "Another snapshot has been made current.";
  }
}
