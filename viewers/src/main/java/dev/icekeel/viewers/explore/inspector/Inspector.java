package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.file.FilePanes;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Banner;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.CopyMenu;
import dev.icekeel.viewers.widget.Fact;
import dev.icekeel.viewers.widget.InspectorHeader;
import dev.icekeel.viewers.widget.LazyTabs;
import dev.icekeel.viewers.widget.Texts;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The frame of every inspector: a header of facts, notices and tabs. */
abstract class Inspector extends VBox {
  final InspectorContext in;
  final InspectorHeader header;
  private final NodeKind kind;
  private final Set<String> notices = new HashSet<>();

  Inspector(InspectorContext in, NodeKind kind, String title) {
    this.in = in;
    this.kind = kind;
    header = new InspectorHeader(kind, title);
    getChildren().add(header);
    setMinSize(0, 0);
  }

  Inspector(InspectorContext in, NodeKind kind) {
    this(in, kind, kind.title());
  }

  final Fact fact(String label, Term term, String value) {
    return fact(label, term, CopyMenu.on(Texts.plain(value), value));
  }

  final Fact fact(String label, Term term, Node... value) {
    var fact = new Fact(label, value);
    in.explanations().explain((Label) fact.getChildren().getFirst(), term);
    header.fact(fact);
    return fact;
  }

  final void chip(Chip chip, Term term) {
    header.chip(in.explanations().explain(chip, term));
  }

  final void notice(Tone tone, String message) {
    if (notices.add(message)) {
      getChildren().add(notices.size(), new Banner(tone, message));
    }
  }

  final void notice(Damage damage) {
    notice(
        Tone.DANGER,
        ShortText.shortName(damage.file())
            + " "
            + damage.detail()
            + (damage.detail().endsWith(".") ? "" : "."));
  }

  final void notice(Throwable failure) {
    if (failure instanceof DamagedFileException damaged) {
      notice(damaged.damage());
    } else if (!Failures.isCancellation(failure)) {
      notice(Tone.WARNING, Failures.message(failure));
    }
  }

  /** Shows tabs, at the one last used for this kind of row. */
  final void show(LazyTabs tabs) {
    tabs.select(in.habits().tab(kind));
    tabs.getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, tab) -> in.habits().chooseTab(kind, tab.getText()));
    getChildren().add(tabs);
  }

  final Node bytes(String path) {
    return FilePanes.bytes(in.tasks(), in.file(path));
  }

  /** Says so if the file is not there, or is not as long as the metadata records. */
  final void lookFor(String path, OptionalLong recordedLength, boolean required) {
    in.tasks()
        .start(
            "Looking for the file",
            _ -> Reading.of(in.file(path)),
            found -> {
              found
                  .damage()
                  .ifPresent(
                      damage -> {
                        if (required || damage.kind() != Damage.Kind.MISSING) {
                          notice(damage);
                        } else {
                          notice(
                              Tone.NEUTRAL,
                              "This file has been cleaned up, as it may be once the table no longer needs it.");
                        }
                      });
              found
                  .decoded()
                  .filter(file -> recordedLength.orElse(file.length()) != file.length())
                  .ifPresent(
                      file ->
                          notice(
                              Tone.WARNING,
                              "The file is "
                                  + Quantities.count(file.length(), "byte")
                                  + " long, but is recorded as "
                                  + ShortText.count(recordedLength)
                                  + "."));
            },
            this::notice);
  }
}
