package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.diagnose.check.finding.NotChecked;
import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.finding.Severity;
import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.roaringbitmap.RoaringBitmap;

/** What a run has found so far, and what it could not look at. Safe to use from any thread. */
public final class FindingCollector {
  private final Map<Key, FindingBuilder> faults = new LinkedHashMap<>();
  private final Map<Rule, Obstacle> obstacles = new EnumMap<>(Rule.class);
  private final Set<Rule> failedRules = EnumSet.noneOf(Rule.class);
  private final RoaringBitmap unchecked = new RoaringBitmap();

  /**
   * A file fails a rule once, however many entries or depths show it; the table, once a message.
   */
  private record Key(Rule rule, String file, Severity severity, String message) {}

  private record Obstacle(String first, long count) {}

  synchronized void add(FindingBuilder fault) {
    failedRules.add(fault.rule);
    var key =
        new Key(
            fault.rule,
            fault.file,
            fault.severity,
            fault.snapshots == null ? fault.message.text() : "");
    faults.merge(
        key,
        fault,
        (known, again) -> {
          if (known.snapshots != null && again.snapshots != null) {
            FindingBuilder kept = again.speaksBefore(known) ? again : known;
            kept.snapshots = RoaringBitmap.or(known.snapshots, again.snapshots);
            kept.absorb(again.speaksBefore(known) ? known : again);
            return kept;
          }
          return known;
        });
  }

  public synchronized void couldNotCheck(Rule rule, String why) {
    obstacles.merge(
        rule, new Obstacle(why, 1), (known, _) -> new Obstacle(known.first(), known.count() + 1));
  }

  /** Notes snapshots of which it is not known whether they can be read. */
  public synchronized void leaveUnchecked(RoaringBitmap snapshots) {
    unchecked.or(snapshots);
  }

  /** Withdraws a rule's faults from snapshots that turn out to be gone. */
  public synchronized void withdraw(Rule rule, RoaringBitmap gone) {
    faults
        .values()
        .removeIf(
            fault -> {
              if (fault.rule != rule || fault.snapshots == null || fault.snapshots.isEmpty()) {
                return false;
              }
              fault.snapshots = RoaringBitmap.andNot(fault.snapshots, gone);
              return fault.snapshots.isEmpty();
            });
  }

  public synchronized boolean hasFailed(Rule rule) {
    return failedRules.contains(rule);
  }

  synchronized List<String> filesFailing(Rule rule) {
    return faults.values().stream()
        .filter(fault -> fault.rule.equals(rule))
        .map(fault -> fault.file)
        .toList();
  }

  /** Whether a rule has found an error in a file, in whichever snapshot. */
  public synchronized boolean hasError(Rule rule, String file) {
    return faults.containsKey(new Key(rule, file, Severity.ERROR, ""));
  }

  public synchronized boolean hasErrorIn(String file) {
    return faults.values().stream()
        .anyMatch(fault -> fault.severity == Severity.ERROR && fault.file.equals(file));
  }

  public synchronized Optional<NotChecked> gapOf(Rule rule) {
    return Optional.ofNullable(obstacles.get(rule))
        .map(
            obstacle ->
                new NotChecked(
                    rule,
                    obstacle.first()
                        + (obstacle.count() > 1
                            ? " (And " + Quantities.count(obstacle.count() - 1) + " more.)"
                            : "")));
  }

  public synchronized RoaringBitmap unchecked() {
    return unchecked.clone();
  }

  /** The snapshots that cannot be read or can give wrong answers. */
  public synchronized RoaringBitmap damaged() {
    var damaged = new RoaringBitmap();
    for (FindingBuilder fault : faults.values()) {
      if (fault.severity == Severity.ERROR && fault.snapshots != null) {
        damaged.or(fault.snapshots);
      }
    }
    return damaged;
  }

  /** The faults that are no echo of another, in the order found. */
  public synchronized List<Finding> findings(SnapshotOrder order, Repairs repairs) {
    Map<Rule, RoaringBitmap> reach = new EnumMap<>(Rule.class);
    var everywhere = RoaringBitmap.bitmapOfRange(0, order.all().size() + 1L);
    faults
        .values()
        .forEach(
            fault ->
                reach
                    .computeIfAbsent(fault.rule, _ -> new RoaringBitmap())
                    .or(Objects.requireNonNullElse(fault.snapshots, everywhere)));
    List<Finding> findings = new ArrayList<>();
    for (FindingBuilder fault : faults.values()) {
      RoaringBitmap snapshots = fault.snapshots;
      Optional<Snapshot> first =
          snapshots == null || snapshots.isEmpty()
              ? Optional.ofNullable(fault.since)
              : Optional.of(order.at(snapshots.first()));
      boolean isEcho =
          fault.causes.stream()
              .map(reach::get)
              .anyMatch(
                  cause ->
                      cause != null
                          && first
                              .map(snapshot -> cause.contains(order.positionOf(snapshot)))
                              .orElse(true));
      if (!isEcho && !isOutranked(fault)) {
        boolean isHistory =
            fault.severity == Severity.ERROR && snapshots != null && !order.hasSelected(snapshots);
        Function<Repairs, Repair> repair =
            isHistory && snapshots != null && !snapshots.isEmpty()
                ? all -> all.expire(order, snapshots)
                : fault.repair;
        findings.add(
            new Finding(
                fault.rule,
                isHistory ? Severity.WARNING : fault.severity,
                fault.file,
                fault.message,
                first,
                fault.rows,
                fault.partitions,
                fault.address,
                () -> repair.apply(repairs)));
      }
    }
    return findings;
  }

  /** A suspicion says nothing more once a deeper look has proved the fault. */
  private boolean isOutranked(FindingBuilder fault) {
    FindingBuilder proof =
        fault.severity == Severity.WARNING
            ? faults.get(new Key(fault.rule, fault.file, Severity.ERROR, ""))
            : null;
    return proof != null
        && proof.snapshots != null
        && fault.snapshots != null
        && proof.snapshots.contains(fault.snapshots);
  }
}
