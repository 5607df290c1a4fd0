package dev.icekeel.repair.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.diagnose.check.inspection.RepairCommits;
import dev.icekeel.repair.change.DraftEntry;
import dev.icekeel.repair.change.DraftFile;
import dev.icekeel.repair.change.DraftManifest;
import dev.icekeel.repair.change.Listings;
import dev.icekeel.repair.change.MetadataDocument;
import dev.icekeel.repair.change.NewCommit;
import dev.icekeel.repair.change.RepairDraft;
import dev.icekeel.repair.change.Summaries;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Parallel;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.io.OutputFile;

/**
 * Writes a {@link RepairDraft}: the manifests one at a time, then their lists, then the metadata
 * file.
 */
public final class RepairWriter {
  private final RepairDraft rewrite;
  private final OutputFolder folder;
  private final Progress progress;
  private final MetadataDocument document;
  private final IcebergFiles files;
  private final UUID commitId = UUID.randomUUID();
  private final ManifestOutput manifests;

  /** The manifests written so far, by the path of the one that each replaces. */
  private final Map<String, ManifestFile> replacements = new HashMap<>();

  /** The delete files that the new commit adds. */
  private final List<DraftFile> addedDeletes = new ArrayList<>();

  private record NewList(OutputFile file, Snapshot snapshot, List<ManifestFile> manifests) {
    NewList write(int formatVersion) {
      ListOutput.write(file, formatVersion, snapshot, manifests);
      return this;
    }
  }

  public RepairWriter(RepairDraft rewrite, OutputFolder folder, Progress progress) {
    this.rewrite = rewrite;
    this.folder = folder;
    this.progress = progress;
    document = rewrite.metadata().copy();
    files = new IcebergFiles(document.parse(), document.json());
    // Under the id of a commit, manifests would pass for that commit's own.
    manifests = new ManifestOutput(folder, files, document.formatVersion(), UUID.randomUUID());
  }

  /** Returns the new metadata file, relative to the folder. */
  public String write() throws IOException {
    document.touch(Instant.now());
    Map<Long, ObjectNode> snapshots = document.snapshots();
    List<NewList> lists = new ArrayList<>();
    for (Map.Entry<Long, List<ManifestFile>> list : rewrite.lists().entrySet()) {
      progress.checkCancelled();
      Snapshot snapshot = rewrite.table().metadata().snapshots().byId(list.getKey()).orElseThrow();
      OutputFile file = folder.create(listName(snapshot.id(), UUID.randomUUID()));
      lists.add(new NewList(file, snapshot, withReplacements(list.getValue())));
      Objects.requireNonNull(snapshots.get(snapshot.id()))
          .put("manifest-list", file.location())
          .remove("manifests");
    }
    int version = document.formatVersion();
    Parallel.each(
        lists,
        Runtime.getRuntime().availableProcessors(),
        "Writing manifest lists",
        progress,
        list -> list.write(version),
        _ -> {});
    if (rewrite.commit().isPresent()) {
      commit(rewrite.commit().get());
    }
    document.expire(rewrite.expired());
    requireLoadable();
    try (OutputStream out = folder.create(document.path()).create()) {
      out.write(document.json().toString().getBytes(UTF_8));
    }
    return document.path();
  }

  private static String listName(long snapshotId, UUID id) {
    return "metadata/snap-" + snapshotId + "-1-" + id + ".avro";
  }

  /** Puts the new manifests in the places of the old, and writes each when it is first needed. */
  private List<ManifestFile> withReplacements(List<ManifestFile> listed) throws IOException {
    List<ManifestFile> result = new ArrayList<>();
    for (ManifestFile old : listed) {
      DraftManifest draft = rewrite.manifests().get(old.path());
      if (draft == null) {
        result.add(old);
        continue;
      }
      ManifestFile written = replacements.get(old.path());
      if (written == null) {
        written = manifests.write(old, draft.entries(progress));
        replacements.put(old.path(), written);
      }
      result.add(Listings.numbered(written, old.sequenceNumber(), old.firstRowId()));
    }
    return result;
  }

  private void commit(NewCommit commit) throws IOException {
    int version = document.formatVersion();
    long id =
        (commitId.getMostSignificantBits() ^ commitId.getLeastSignificantBits()) & Long.MAX_VALUE;
    long number = version == 1 ? 0 : document.json().path("last-sequence-number").asLong() + 1;
    List<ManifestFile> listed = newManifests(commit, id, number);
    listed.addAll(withReplacements(commit.kept()));
    long firstRowId = document.json().path("next-row-id").asLong();
    long nextRowId = firstRowId;
    for (int i = 0; i < listed.size() && version >= 3; i++) {
      ManifestFile manifest = listed.get(i);
      if (manifest.content() == ManifestFile.Content.DATA && manifest.firstRowId().isEmpty()) {
        listed.set(
            i, Listings.numbered(manifest, manifest.sequenceNumber(), OptionalLong.of(nextRowId)));
        nextRowId += manifest.rows().live().orElseThrow();
      }
    }
    OutputFile file = folder.create(listName(id, commitId));
    ObjectNode snapshot =
        document.addSnapshot(
            id,
            OptionalLong.of(commit.parent().id()),
            number,
            file.location(),
            summary(commit, listed));
    if (version >= 3) {
      document.assignRowIds(snapshot, firstRowId, nextRowId);
    }
    document.setHead(rewrite.branch(), id);
    ListOutput.write(file, version, document.parse().snapshots().byId(id).orElseThrow(), listed);
  }

  private List<ManifestFile> newManifests(NewCommit commit, long id, long number)
      throws IOException {
    var output = new ManifestOutput(folder, files, document.formatVersion(), commitId);
    List<DraftEntry> added = new ArrayList<>(commit.restored());
    for (DraftFile file :
        new DeleteOutput(folder, files, commitId)
            .write(document.formatVersion(), commit.deletes())) {
      added.add(
          new DraftEntry(
              new DraftEntry.Place("", 0),
              ManifestEntry.Status.ADDED,
              id,
              OptionalLong.of(number),
              OptionalLong.of(number),
              Optional.empty(),
              file));
      addedDeletes.add(file);
    }
    Map<ManifestFile, List<DraftEntry>> byKind = new LinkedHashMap<>();
    for (DraftEntry entry : added) {
      ManifestFile.Content content =
          entry.isData() ? ManifestFile.Content.DATA : ManifestFile.Content.DELETES;
      byKind
          .computeIfAbsent(
              Listings.of("", entry.partition().specId(), content, id, number),
              _ -> new ArrayList<>())
          .add(entry);
    }
    List<ManifestFile> written = new ArrayList<>();
    for (Map.Entry<ManifestFile, List<DraftEntry>> kind : byKind.entrySet()) {
      written.add(output.write(kind.getKey(), kind.getValue()));
    }
    for (Map.Entry<ManifestFile, DraftManifest> replaced : commit.replaced().entrySet()) {
      ManifestFile old = replaced.getKey();
      List<DraftEntry> entries = replaced.getValue().entries(progress);
      if (!entries.isEmpty()) {
        written.add(
            output.write(
                Listings.of("", old.specId().orElseThrow(), old.content(), id, number), entries));
      }
    }
    return written;
  }

  private Map<String, String> summary(NewCommit commit, List<ManifestFile> listed) {
    Map<String, String> summary = Summaries.of(commit.operation(), listed);
    summary.putAll(Summaries.ofChanges(commit, addedDeletes));
    long addedBytes = addedDeletes.stream().mapToLong(DraftFile::countedSize).sum();
    OptionalLong before =
        document
            .parse()
            .snapshots()
            .byId(commit.parent().id())
            .orElseThrow()
            .counter("total-files-size");
    if (before.isPresent() && commit.sizeChange().isPresent()) {
      summary.put(
          "total-files-size",
          Long.toString(before.getAsLong() + commit.sizeChange().getAsLong() + addedBytes));
    }
    summary.put("total-position-deletes", Long.toString(commit.positionDeletes()));
    summary.put("total-equality-deletes", Long.toString(commit.equalityDeletes()));
    summary.put(RepairCommits.ENGINE_KEY, RepairCommits.ENGINE);
    return summary;
  }

  private void requireLoadable() {
    try {
      TableMetadataParser.fromJson(document.path(), document.json());
    } catch (RuntimeException e) {
      throw new Refusal(
          "Nothing was written, because Iceberg Java would refuse the repaired metadata file: "
              + Refusal.reasonOf(e),
          e);
    }
  }
}
