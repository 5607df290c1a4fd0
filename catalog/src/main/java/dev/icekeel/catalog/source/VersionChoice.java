package dev.icekeel.catalog.source;

import dev.icekeel.catalog.Notice;
import dev.icekeel.catalog.Pointer;
import dev.icekeel.catalog.folder.MetadataFolder;
import dev.icekeel.catalog.folder.MetadataVersion;
import dev.icekeel.catalog.moved.PathMapping;
import dev.icekeel.catalog.moved.RestrictedStorage;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.util.List;
import java.util.Optional;

/**
 * The metadata file that a pointer means.
 *
 * @param isGuess whether the file was picked from a folder, with no catalog to confirm it
 */
record VersionChoice(String path, Reading<StoredFile> file, boolean isGuess, List<Notice> notices) {
  static VersionChoice of(
      Pointer pointer, List<PathMapping> mappings, boolean network, Progress progress) {
    if (pointer.target() == Pointer.Target.METADATA_FOLDER) {
      return newestIn(pointer, progress);
    }
    Optional<String> mapped =
        pointer.target() == Pointer.Target.COMMITTED_FILE
            ? PathMapping.apply(mappings, pointer.path())
            : Optional.empty();
    String path = mapped.orElse(pointer.path());
    Storage storage =
        new RestrictedStorage(
            pointer.store(), each -> network || mapped.isPresent() || !Locations.isRemote(each));
    Reading<StoredFile> file = Reading.of(() -> storage.open(path));
    Optional<Damage> outOfReach =
        file.damage().filter(damage -> damage.kind() != Damage.Kind.MISSING);
    if (outOfReach.isPresent() && pointer.served().isPresent()) {
      return new VersionChoice(
          path,
          new Reading.Whole<>(pointer.served().get()),
          false,
          List.of(
              new Notice(
                  Notice.Kind.STORE_UNREACHABLE,
                  "This is the catalog's copy of the metadata. " + outOfReach.get().message())));
    }
    return new VersionChoice(path, file, false, List.of());
  }

  private static VersionChoice newestIn(Pointer pointer, Progress progress) {
    MetadataFolder folder = MetadataFolder.list(pointer.store(), pointer.path(), progress);
    List<MetadataVersion> versions = folder.newestFirst(progress);
    if (versions.isEmpty()) {
      throw new Refusal(pointer.path() + " no longer holds a metadata file.");
    }
    MetadataVersion newest = versions.getFirst();
    boolean isSure = folder.files().size() == 1 || folder.isHinted(newest.file());
    List<Notice> notices =
        isSure
            ? List.of()
            : List.of(
                new Notice(
                    Notice.Kind.GUESSED_VERSION,
                    "Opened "
                        + newest.name()
                        + ", the newest metadata file in the folder"
                        + folder
                            .hint()
                            .filter(hint -> !hint.text().isEmpty())
                            .map(hint -> ", though the version hint says " + hint.text())
                            .orElse("")
                        + ". Only the table's catalog knows whether it was committed."));
    return new VersionChoice(
        newest.file().path(), new Reading.Whole<>(newest.file()), true, notices);
  }

  VersionChoice earlier(String other, Storage from) {
    return new VersionChoice(
        other,
        Reading.of(() -> from.open(other)),
        false,
        List.of(
            new Notice(
                Notice.Kind.EARLIER_VERSION,
                "This is the table as "
                    + FileNames.of(other)
                    + " describes it, not as it is now.")));
  }
}
