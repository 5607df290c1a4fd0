package dev.icekeel.diagnose.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Severity;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.DataFile;

/** For some rules, tables that must fail them and tables that must not. */
abstract class RuleCases {
  final List<Firing> firing = new ArrayList<>();
  final List<Quiet> quiet = new ArrayList<>();

  /** Builds a broken table in a folder, and gives the file that is to be blamed. */
  record Firing(
      String rule, String fault, Severity severity, Depth depth, Function<Path, Path> build) {}

  /** Builds a sound table that comes close to the rules' faults. */
  record Quiet(List<String> rules, String oddity, Consumer<Path> build) {}

  final void error(String rule, String fault, Depth depth, Function<Path, Path> build) {
    firing.add(new Firing(rule, fault, Severity.ERROR, depth, build));
  }

  final void warning(String rule, String fault, Depth depth, Function<Path, Path> build) {
    firing.add(new Firing(rule, fault, Severity.WARNING, depth, build));
  }

  final void advice(String rule, String fault, Depth depth, Function<Path, Path> build) {
    firing.add(new Firing(rule, fault, Severity.ADVICE, depth, build));
  }

  /** The rules are separated by spaces. */
  final void quiet(String rules, String oddity, Consumer<Path> build) {
    quiet.add(new Quiet(List.of(rules.split(" ", -1)), oddity, build));
  }

  static Function<Path, Path> metadata(Consumer<ObjectNode> edit) {
    return metadata(2, edit);
  }

  static Function<Path, Path> metadata(int formatVersion, Consumer<ObjectNode> edit) {
    return folder -> {
      TestTable table = Tables.towns(folder, formatVersion);
      Damage.to(table).editMetadata(edit);
      return table.metadataFile();
    };
  }

  /** Damages the newest data file of the usual table, or what is said of it. */
  static Function<Path, Path> dataFile(BiConsumer<Damage, DataFile> edit) {
    return dataFile(Tables::towns, edit);
  }

  static Function<Path, Path> dataFile(
      Function<Path, TestTable> build, BiConsumer<Damage, DataFile> edit) {
    return folder -> {
      TestTable table = build.apply(folder);
      DataFile file = Tables.newest(table);
      edit.accept(Damage.to(table), file);
      return table.pathOf(file.location());
    };
  }

  /** Damages the newest manifest of the usual table, or what is said of it. */
  static Function<Path, Path> manifest(BiConsumer<Damage, Path> edit) {
    return folder -> {
      var damage = Damage.to(Tables.towns(folder));
      Path manifest = damage.manifests().getFirst();
      edit.accept(damage, manifest);
      return manifest;
    };
  }

  static Function<Path, Path> listEntry(Consumer<GenericRecord> edit) {
    return manifest(
        (damage, _) -> damage.editManifestList(list -> edit.accept(list.records().getFirst())));
  }
}
