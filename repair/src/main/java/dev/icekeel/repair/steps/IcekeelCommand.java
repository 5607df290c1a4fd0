package dev.icekeel.repair.steps;

import static dev.icekeel.query.ready.Quoting.shellText;

import dev.icekeel.catalog.PropertyNames;
import dev.icekeel.catalog.source.SourceSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Starts a command of Icekeel's own for a table, with secrets read from the environment. */
final class IcekeelCommand {
  private IcekeelCommand() {}

  static String of(String command, SourceSpec spec) {
    List<String> words = new ArrayList<>(List.of("icekeel", command, shellText(spec.toString())));
    spec.table().ifPresent(table -> words.add("--table=" + shellText(table)));
    spec.catalog().ifPresent(catalog -> words.add("--catalog=" + shellText(catalog)));
    spec.ref().ifPresent(ref -> words.add("--ref=" + shellText(ref)));
    new TreeMap<>(spec.properties())
        .forEach(
            (key, value) -> {
              // A key's id comes from the same place as its secret, so that the two fit.
              if (PropertyNames.isSecret(key, value) || key.equals("s3.access-key-id")) {
                words.add("--secret=" + shellText(key + "=" + Script.variable(key)));
              } else {
                words.add("--set=" + shellText(key + "=" + value));
              }
            });
    spec.mappings()
        .forEach(mapping -> words.add("--map=" + shellText(mapping.from() + "=" + mapping.to())));
    if (spec.recordedPaths()) {
      words.add("--recorded-paths");
    }
    spec.repair().ifPresent(folder -> words.add("--repair=" + shellText(folder.toString())));
    return String.join(" ", words);
  }
}
