package dev.icekeel.diagnose.check;

import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.Faults;
import dev.icekeel.diagnose.check.inspection.Inspection;
import dev.icekeel.diagnose.check.inspection.Stage;
import dev.icekeel.diagnose.check.inventory.KnownStatistics;
import dev.icekeel.diagnose.check.inventory.Subject;
import dev.icekeel.diagnose.check.rules.deletes.DeleteRules;
import dev.icekeel.diagnose.check.rules.files.FileRules;
import dev.icekeel.diagnose.check.rules.health.HealthRules;
import dev.icekeel.diagnose.check.rules.manifests.ManifestRules;
import dev.icekeel.diagnose.check.rules.metadata.MetadataRules;
import dev.icekeel.table.Refusal;
import dev.icekeel.table.io.Damage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Every check, for one run, and the calling of them. Adding a rule adds a line to one of the lists.
 */
final class Checks {
  /** The stages that depend on one another's reading, from the first to the last. */
  private static final List<Class<? extends Stage>> PIPELINE =
      List.of(
          Stage.OnMetadata.class,
          Stage.OnList.class,
          Stage.OnEntry.class,
          Stage.OnManifest.class,
          Stage.OnRepeat.class,
          Stage.OnInventory.class,
          Stage.OnFile.class,
          Stage.OnFooter.class,
          Stage.OnVector.class,
          Stage.OnRows.class);

  private final List<Check> all =
      Stream.of(
              MetadataRules.create(),
              FileRules.create(),
              ManifestRules.create(),
              DeleteRules.create(),
              HealthRules.create(),
              List.of(MetadataRules.last()))
          .flatMap(List::stream)
          .toList();
  private final Map<Class<? extends Stage>, List<? extends Stage>> byStage =
      new ConcurrentHashMap<>();
  private final Faults faults;
  private final Depth depth;

  Checks(Faults faults, Depth depth) {
    this.faults = faults;
    this.depth = depth;
  }

  List<Rule> rules() {
    return all.stream().map(Check::rule).distinct().toList();
  }

  /** One check that cannot go on leaves a gap in its own rule, and the others run. */
  <S extends Stage> void each(Class<S> stage, Consumer<S> call) {
    for (Stage check : at(stage)) {
      try {
        call.accept(stage.cast(check));
      } catch (CancellationException e) {
        throw e;
      } catch (Refusal e) {
        faults.couldNotCheck(check.rule(), e.getMessage());
      } catch (RuntimeException e) {
        faults.couldNotCheck(check.rule(), Checker.INTERNAL_FAILURE + e);
      }
    }
  }

  void skip(Class<? extends Stage> stage, String why) {
    at(stage).forEach(check -> faults.couldNotCheck(check.rule(), why));
  }

  /**
   * Reports a file that could not be read, and leaves a gap in each rule that had yet to see it.
   */
  void damaged(Inspection table, Subject file, Damage damage, Class<? extends Stage> next) {

    each(Stage.OnDamage.class, check -> check.damage(table, file, damage));
    if (!damage.isFault()) {
      faults.leaveUnchecked(file.snapshots());
    }
    Stream<Class<? extends Stage>> blind =
        file instanceof KnownStatistics
            ? Stream.empty()
            : PIPELINE.subList(PIPELINE.indexOf(next), PIPELINE.size()).stream()
                .filter(stage -> depth.includes(depthOf(stage)));
    Stream.concat(damage.isFault() ? Stream.empty() : Stream.of(Stage.OnDamage.class), blind)
        .flatMap(stage -> at(stage).stream())
        .map(Stage::rule)
        .distinct()
        .forEach(rule -> faults.couldNotCheck(rule, damage.message()));
  }

  private static Depth depthOf(Class<? extends Stage> stage) {
    if (stage == Stage.OnRows.class) {
      return Depth.DATA;
    }
    return stage == Stage.OnFooter.class || stage == Stage.OnVector.class
        ? Depth.FOOTERS
        : stage == Stage.OnFile.class ? Depth.FILES : Depth.METADATA;
  }

  private List<? extends Stage> at(Class<? extends Stage> stage) {
    return byStage.computeIfAbsent(stage, _ -> all.stream().filter(stage::isInstance).toList());
  }
}
