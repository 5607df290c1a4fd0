package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.manifest.Inheritable;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.widget.CopyMenu;
import dev.icekeel.viewers.widget.HoverTip;
import dev.icekeel.viewers.widget.Link;
import dev.icekeel.viewers.widget.Texts;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;

/** Ids and paths as links to their nodes. */
record Links(TableSession session, TableMetadata metadata) {
  Link to(String text, NodeAddress address) {
    return new Link(text, () -> session.goTo(address));
  }

  /** As in "#14, by Spark 4.1". */
  Node commit(OptionalLong id) {
    return snapshot(
        id,
        snapshot -> label(snapshot) + snapshot.writer().map(writer -> ", by " + writer).orElse(""));
  }

  /** As in "#14". */
  Node snapshot(OptionalLong id) {
    return snapshot(id, this::label);
  }

  /** As in "#14 3574880759688119475". */
  Node snapshotWithId(long id) {
    return snapshot(OptionalLong.of(id), snapshot -> label(snapshot) + "  " + id);
  }

  /** As {@link #snapshotWithId(long)}, or "none". */
  Node snapshotOrNone(OptionalLong id) {
    return id.isPresent() ? snapshotWithId(id.getAsLong()) : Texts.muted("none");
  }

  Link file(String path, NodeAddress address) {
    Link link = to(ShortText.shortName(path), address);
    link.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    HoverTip.install(link, () -> new Tooltip(path));
    return CopyMenu.on(
        link, menu -> menu.copy("Copy name", FileNames.of(path)).copy("Copy path", path));
  }

  /** An entry's file, with the icon of its kind. */
  Link file(long snapshotId, ManifestEntry entry) {
    Link link = file(entry.file().path(), NodeAddress.OfFile.of(snapshotId, entry));
    link.setGraphic(NodeKind.of(entry.file()).icon());
    return link;
  }

  /** An id with its definition if that is known, as in "0: month(placed)". */
  Link layout(long id, Optional<String> definition) {
    return layout(id + definition.map(": "::concat).orElse(""));
  }

  Node layout(OptionalInt id) {
    return id.isPresent() ? layout(Integer.toString(id.getAsInt())) : Texts.absent("not recorded");
  }

  Link layout(String text) {
    return to(text, new NodeAddress.Layouts());
  }

  /** A stored number as it is; an inherited one in italics, with a link to where it came from. */
  Node inheritable(Optional<Inheritable> number, NodeAddress manifest) {
    if (number.isEmpty()) {
      return Texts.absent(ShortText.UNKNOWN);
    }
    return inherited(inheritable(number), number.get(), manifest);
  }

  Node inherited(Node value, Inheritable number, NodeAddress manifest) {
    return number.inherited()
        ? line(value, Texts.muted("inherited from"), to("its manifest", manifest))
        : value;
  }

  static Label inheritable(Optional<Inheritable> number) {
    return number
        .map(
            known -> {
              String text = Long.toString(known.value());
              return CopyMenu.on(known.inherited() ? Texts.derived(text) : Texts.plain(text), text);
            })
        .orElseGet(() -> Texts.absent(ShortText.UNKNOWN));
  }

  static HBox line(Node... parts) {
    var line = new HBox(parts);
    line.getStyleClass().add("fact-value");

    return line;
  }

  private String label(Snapshot snapshot) {
    return metadata.snapshots().label(snapshot);
  }

  private Node snapshot(OptionalLong id, Function<Snapshot, String> text) {
    if (id.isEmpty()) {
      return Texts.absent(ShortText.UNKNOWN);
    }
    String digits = Long.toString(id.getAsLong());
    Node node =
        metadata
            .snapshots()
            .byId(id.getAsLong())
            .<Node>map(
                snapshot -> to(text.apply(snapshot), new NodeAddress.OfSnapshot(snapshot.id())))
            .orElseGet(() -> Texts.muted("expired " + digits));
    return CopyMenu.on(node, menu -> menu.copy("Copy snapshot id", digits));
  }
}
