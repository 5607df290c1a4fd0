package dev.icekeel.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.icekeel.diagnose.history.Commit;
import dev.icekeel.diagnose.history.Conclusion;
import dev.icekeel.diagnose.history.DeleteEvaluation;
import dev.icekeel.diagnose.history.Event;
import dev.icekeel.diagnose.history.RowCopy;
import dev.icekeel.diagnose.history.RowHistory;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.Inheritable;
import dev.icekeel.table.metadata.Snapshot;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/** A row's history for scripts. Snapshot ids are strings, which no reader rounds. */
final class HistoryJson {
  private HistoryJson() {}

  static ObjectNode of(RowHistory history, Optional<Snapshot> snapshot) {
    Conclusion conclusion = history.conclusionIn(snapshot);
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("snapshot", snapshot.map(known -> Long.toString(known.id())).orElse(null))
            .put("verdict", JsonPrinter.name(conclusion.kind()))
            .put("message", conclusion.text())
            .put("filesSearched", history.filesSearched())
            .put("expiry", history.expiryNote().orElse(null));
    fill(json.putObject("liveIn"), history.index(), history.liveIn());
    fill(json.putObject("storedIn"), history.index(), history.storedIn());
    ArrayNode copies = json.putArray("copies");
    for (RowCopy copy : history.copies()) {
      ObjectNode each =
          copies
              .addObject()
              .put("file", copy.path())
              .put("position", copy.position())
              .put(
                  "sequenceNumber",
                  copy.entry().dataSequenceNumber().map(Inheritable::value).orElse(null))
              .put("state", JsonPrinter.name(copy.fateIn(snapshot)));
      ObjectNode values = each.putObject("values");
      for (int i = 0; i < history.columns().size(); i++) {
        values.putRawValue(
            history.columns().get(i).name(), new RawValue(copy.values().get(i).json()));
      }
      ArrayNode events = each.putArray("events");
      for (Event event : copy.events()) {
        fill(events.addObject().put("event", JsonPrinter.name(event.kind())), event.commit())
            .put("file", event.other().map(NodeAddress.OfFile::path).orElse(null));
      }
      ArrayNode deletes = each.putArray("deletes");
      copy.deletes().forEach(evaluation -> fill(deletes.addObject(), evaluation));
    }
    ArrayNode unread = json.putArray("unread");
    for (Damage damage : history.damage()) {
      unread.addObject().put("file", damage.file()).put("message", damage.message());
    }
    return json;
  }

  private static void fill(ObjectNode json, DeleteEvaluation evaluation) {
    json.put("file", evaluation.file().path())
        .put("outcome", JsonPrinter.name(evaluation.outcome()));
    ArrayNode tests = fill(json, evaluation.commit()).putArray("tests");
    for (DeleteEvaluation.Test test : evaluation.tests()) {
      tests
          .addObject()
          .put("test", test.name())
          .put("passed", test.passed().orElse(null))
          .put("detail", test.detail());
    }
  }

  private static ObjectNode fill(ObjectNode json, Commit commit) {
    return json.put(
            "snapshot", commit.id().isPresent() ? Long.toString(commit.id().getAsLong()) : null)
        .put("expired", commit.snapshot().isEmpty())
        .put("writer", commit.writer().orElse(null));
  }

  private static void fill(ObjectNode json, HistoryIndex index, RoaringBitmap set) {
    ArrayNode snapshots = json.putArray("snapshots");
    index.order().snapshotsIn(set).forEach(snapshot -> snapshots.add(Long.toString(snapshot.id())));
    ArrayNode refs = json.putArray("refs");
    index.refsTo(set).forEach(ref -> refs.add(ref.name()));
  }
}
