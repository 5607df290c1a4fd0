package dev.icekeel.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.catalog.secret.Secrets;
import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.repair.WrittenRepair;
import dev.icekeel.repair.plan.Remedy;
import dev.icekeel.repair.plan.RepairOption;
import dev.icekeel.repair.plan.RepairPlan;
import dev.icekeel.repair.plan.RowLoss;
import dev.icekeel.repair.steps.RepairStep;
import java.util.List;
import java.util.Optional;

/** The plan of a repair as JSON. */
final class RepairJson {
  private RepairJson() {}

  static ObjectNode of(
      RepairPlan plan,
      Optional<RepairOption> chosen,
      Optional<WrittenRepair> written,
      List<RepairStep> steps) {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("table", plan.table().name().toString())
            .put("branch", plan.branch())
            .put("depth", plan.depth().toString())
            .put("nothingToRepair", plan.hasNothingToRepair());
    ArrayNode options = json.putArray("options");
    plan.options().forEach(option -> fill(options.addObject(), option));
    json.put("default", plan.defaultId().orElse(null))
        .put("chosen", chosen.map(RepairOption::id).orElse(null));
    faults(json.putArray("unmended"), plan.unmended());
    ArrayNode notChecked = json.putArray("notChecked");
    plan.report()
        .notChecked()
        .forEach(
            skipped ->
                notChecked
                    .addObject()
                    .put("rule", skipped.rule().id())
                    .put("why", Secrets.mask(skipped.why())));
    json.put("metadataFile", written.map(WrittenRepair::metadataFile).orElse(null));
    written.ifPresent(
        repair -> {
          json.put("metadataLocation", Secrets.mask(repair.metadataLocation()));
          texts(json, "files", repair.files());
        });
    ArrayNode numbered = json.putArray("steps");
    for (RepairStep step : steps) {
      texts(
          numbered.addObject().put("title", step.title()).put("text", step.text()),
          "commands",
          step.commands());
    }
    texts(json, "notes", plan.notes());
    return json;
  }

  private static void fill(ObjectNode json, RepairOption option) {
    RowLoss loss = option.loss();
    json.put("id", option.id())
        .put("summary", option.summary())
        .put("rowsLost", loss.rows())
        .put("exact", loss.isExact());
    texts(json, "partitions", loss.partitions());
    ArrayNode ranges = json.putArray("keyRanges");
    for (RowLoss.KeyRange key : loss.keyRanges()) {
      ranges
          .addObject()
          .put("column", key.column())
          .put("lower", key.range().least().text())
          .put("upper", key.range().greatest().text());
    }
    texts(
        json,
        "commitsUndone",
        option.commitsUndone().stream().map(snapshot -> Long.toString(snapshot.id())).toList());
    texts(json, "evidence", option.evidence());
    texts(json, "assumptions", option.assumptions());
    texts(json, "doubts", option.doubts());
    faults(json.putArray("faultsLeft"), option.faultsLeft());
    if (option.remedy() instanceof Remedy.Commands(List<String> commands)) {
      texts(json, "commands", commands);
    }
  }

  private static void faults(ArrayNode json, List<Finding> findings) {
    for (Finding finding : findings) {
      json.addObject()
          .put("rule", finding.rule().id())
          .put("file", Secrets.mask(finding.file()))
          .put("message", Secrets.mask(finding.message().text()))
          .put("repair", Secrets.mask(finding.repair().withoutPlan().text()));
    }
  }

  private static void texts(ObjectNode json, String name, List<String> texts) {
    ArrayNode array = json.putArray(name);
    texts.forEach(text -> array.add(Secrets.mask(text)));
  }
}
