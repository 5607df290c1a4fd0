package dev.icekeel.diagnose.history;

import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.work.Progress;
import java.util.List;

/**
 * The commits that added and removed a data or delete file, and the snapshots that list it.
 *
 * @param damage what could not be read, and may hide more
 */
public record FileHistory(List<Event> events, SnapshotSet listedIn, List<Damage> damage) {
  public static FileHistory of(Table table, ContentFile file, Progress progress) {
    var ledger = new Ledger(table, progress);
    FileIdentity key = FileIdentity.of(file);
    TrackedFile tracked =
        ledger
            .files(
                file.content() == FileContent.DATA
                    ? ManifestFile.Content.DATA
                    : ManifestFile.Content.DELETES,
                _ -> true,
                other -> FileIdentity.of(other).equals(key))
            .stream()
            .findFirst()
            .orElseGet(() -> new TrackedFile(ledger));
    return new FileHistory(
        tracked.events(), ledger.setOf(tracked.snapshots()), List.copyOf(ledger.damage));
  }
}
