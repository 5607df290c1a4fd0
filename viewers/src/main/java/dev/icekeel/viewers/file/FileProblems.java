package dev.icekeel.viewers.file;

import dev.icekeel.table.file.lone.LoneFile;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Banner;
import dev.icekeel.viewers.widget.Placeholder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.Node;

/** What is wrong with a file, said without repeating its path. */
final class FileProblems {
  private static final int MOST_BANNERS = 3;

  private FileProblems() {}

  static List<Node> banners(LoneFile lone) {
    List<Damage> problems = lone.problems();
    List<Node> banners = new ArrayList<>();
    problems.stream()
        .limit(MOST_BANNERS)
        .forEach(problem -> banners.add(new Banner(toneOf(problem), sentence(problem))));
    if (problems.size() > MOST_BANNERS) {
      String more = Quantities.count(problems.size() - MOST_BANNERS, "more problem");
      banners.add(new Banner(Tone.NEUTRAL, more + "; icekeel dump lists them all."));
    }
    return banners;
  }

  /** For a file of which nothing decoded. */
  static Node placeholder(LoneFile lone) {
    return Placeholder.error(
        "Nothing could be decoded",
        lone.problems().stream().map(FileProblems::sentence).collect(Collectors.joining("\n")));
  }

  static String sentence(Damage damage) {
    return new Damage(damage.kind(), "This file", damage.detail()).message();
  }

  private static Tone toneOf(Damage damage) {
    return damage.kind() == Damage.Kind.CORRUPT ? Tone.DANGER : Tone.WARNING;
  }
}
