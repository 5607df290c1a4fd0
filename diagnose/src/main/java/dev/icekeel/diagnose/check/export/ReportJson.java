package dev.icekeel.diagnose.check.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.icekeel.catalog.secret.Secrets;
import dev.icekeel.diagnose.check.Feature;
import dev.icekeel.diagnose.check.Report;
import dev.icekeel.diagnose.check.Retention;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.diagnose.check.finding.NotChecked;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.ConsumerPosition;
import dev.icekeel.diagnose.check.inspection.Recovery;
import dev.icekeel.diagnose.check.inspection.Rollback;
import dev.icekeel.diagnose.check.storage.Amount;
import dev.icekeel.diagnose.check.storage.Expiry;
import dev.icekeel.diagnose.check.storage.StorageCategory;
import dev.icekeel.diagnose.check.storage.StorageUse;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Snapshot;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A report as one JSON object. Snapshot ids are strings, since JavaScript rounds them. */
public final class ReportJson {
  private final Report report;
  private final JsonGenerator json;

  public ReportJson(Report report, JsonGenerator json) {
    this.report = report;
    this.json = json;
  }

  public void write(Optional<Expiry> expiry) throws IOException {
    json.writeStartObject();
    json.writeStringField("table", report.table());
    masked("metadataFile", report.metadataFile());
    json.writeStringField("depth", report.depth().orElse(Depth.METADATA).toString());
    snapshot("snapshot", report.selected());
    snapshot("lastReadableSnapshot", report.recovery().flatMap(Recovery::lastReadable));
    json.writeArrayFieldStart("findings");
    for (Finding finding : report.findings()) {
      finding(finding);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("notChecked");
    for (NotChecked skipped : report.notChecked()) {
      notChecked(skipped.rule(), skipped.why());
    }
    for (Rule rule : report.notRun()) {
      notChecked(rule, "It needs --depth " + rule.depth() + ".");
    }
    json.writeEndArray();
    texts("passed", report.passed().stream().map(Rule::id));
    if (report.recovery().isPresent()) {
      recovery(report.recovery().get());
    }
    features();
    if (report.storage().isPresent()) {
      storage(report.storage().get());
    }
    if (report.retention().isPresent()) {
      retention(report.retention().get());
    }
    if (expiry.isPresent()) {
      json.writeObjectFieldStart("expiry");
      json.writeStringField("olderThan", expiry.get().cutOff().toString());
      ids("snapshots", expiry.get().expired());
      ids("spared", expiry.get().spared());
      amount("freed", Optional.of(expiry.get().freed()));
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private void finding(Finding finding) throws IOException {
    json.writeStartObject();
    json.writeStringField("rule", finding.rule().id());
    json.writeStringField("severity", finding.severity().toString());
    masked("file", finding.file());
    snapshot("firstSnapshot", finding.firstSnapshot());
    json.writeStringField("writer", finding.writer().orElse(null));
    if (finding.rows().isPresent()) {
      json.writeNumberField("rows", finding.rows().getAsLong());
    }
    texts("partitions", finding.partitions().stream().map(Partition::text));
    masked("message", finding.message().text());
    masked("repair", finding.repair().text());
    json.writeEndObject();
  }

  private void notChecked(Rule rule, String why) throws IOException {
    json.writeStartObject();
    json.writeStringField("rule", rule.id());
    masked("why", why);
    json.writeEndObject();
  }

  private void recovery(Recovery recovery) throws IOException {
    ids("damagedSnapshots", recovery.damaged());
    List<Rollback> rollbacks = recovery.rollbacks();
    if (!rollbacks.isEmpty()) {
      json.writeFieldName("rollbackLoses");
      rollback(rollbacks.getFirst());
    }
    if (rollbacks.size() > 1) {
      json.writeArrayFieldStart("otherRollbacksLose");
      for (Rollback other : rollbacks.subList(1, rollbacks.size())) {
        rollback(other);
      }
      json.writeEndArray();
    }
  }

  private void rollback(Rollback rollback) throws IOException {
    json.writeStartObject();
    json.writeStringField("branch", rollback.branch());
    ids("snapshots", rollback.lost());
    json.writeNumberField("addedRows", rollback.addedRows());
    json.writeNumberField("deletedRows", rollback.deletedRows());
    json.writeEndObject();
  }

  private void retention(Retention retention) throws IOException {
    json.writeObjectFieldStart("retention");
    json.writeNumberField("snapshots", retention.snapshots());
    snapshot("oldestSnapshot", Optional.of(retention.oldest()));
    json.writeStringField("since", retention.oldest().committedAt().toString());
    json.writeArrayFieldStart("markers");
    for (Retention.Marker marker : retention.markers()) {
      json.writeStartObject();
      json.writeStringField("writer", marker.writer());
      json.writeStringField("position", marker.position());
      snapshot("snapshot", Optional.of(marker.snapshot()));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("consumers");
    for (ConsumerPosition position : retention.consumers()) {
      json.writeStartObject();
      json.writeStringField("snapshot", Long.toString(position.snapshotId()));
      json.writeBooleanField("ancestor", position.isAncestor());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void features() throws IOException {
    json.writeArrayFieldStart("features");
    for (Feature feature : report.features()) {
      json.writeStartObject();
      json.writeStringField("name", feature.name());
      snapshot("firstSnapshot", feature.since());
      json.writeBooleanField("current", feature.isCurrent());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void storage(StorageUse storage) throws IOException {
    json.writeObjectFieldStart("storage");
    for (StorageCategory category : StorageCategory.values()) {
      amount(category.toString(), storage.amount(category));
    }
    json.writeBooleanField("unreferencedAreOrphans", storage.unreferenced().areOrphans());
    json.writeBooleanField("complete", storage.caveat().isEmpty());
    json.writeEndObject();
  }

  private void amount(String name, Optional<Amount> amount) throws IOException {
    if (amount.isEmpty()) {
      json.writeNullField(name);
      return;
    }
    json.writeObjectFieldStart(name);
    json.writeNumberField("files", amount.get().files());
    json.writeNumberField("bytes", amount.get().bytes());
    json.writeEndObject();
  }

  private void snapshot(String name, Optional<Snapshot> snapshot) throws IOException {
    json.writeStringField(name, snapshot.map(each -> Long.toString(each.id())).orElse(null));
  }

  private void masked(String name, String text) throws IOException {
    json.writeStringField(name, Secrets.mask(text));
  }

  private void ids(String name, List<Snapshot> snapshots) throws IOException {
    texts(name, snapshots.stream().map(each -> Long.toString(each.id())));
  }

  private void texts(String name, Stream<String> texts) throws IOException {
    json.writeArrayFieldStart(name);
    for (String text : texts.toList()) {
      json.writeString(text);
    }
    json.writeEndArray();
  }
}
