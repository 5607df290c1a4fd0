package dev.icekeel.catalog.source;

import dev.icekeel.catalog.Notice;
import dev.icekeel.catalog.Pointer;
import dev.icekeel.catalog.folder.MetadataFolder;
import dev.icekeel.catalog.folder.MetadataVersion;
import dev.icekeel.catalog.folder.VersionHint;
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
      String message = "This is the catalog's copy of the metadata. " + outOfReach.get().message();
      var notice = new Notice(Notice.Kind.STORE_UNREACHABLE, message);
      return new VersionChoice(
          path, new Reading.Whole<>(pointer.served().get()), false, List.of(notice));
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
    List<Notice> notices = isSure ? List.of() : List.of(guessNotice(newest, folder));
    return new VersionChoice(
        newest.file().path(), new Reading.Whole<>(newest.file()), true, notices);
  }

  private static Notice guessNotice(MetadataVersion newest, MetadataFolder folder) {
    String hint = folder.hint().map(VersionHint::text).orElse("");
    return new Notice(
        Notice.Kind.GUESSED_VERSION,
        "Opened "
            + newest.name()
            + ", the newest metadata file in the folder"
            + (hint.isEmpty() ? "" : ", though the version hint says " + hint)
            + ". Only the table's catalog knows whether it was committed.");
  }

  static VersionChoice earlier(String path, Storage storage) {
    String message =
        "This is the table as " + FileNames.of(path) + " describes it, not as it is now.";
    var notice = new Notice(Notice.Kind.EARLIER_VERSION, message);
    return new VersionChoice(path, Reading.of(() -> storage.open(path)), false, List.of(notice));
  }

  /** Where the file is read from, or its path if it cannot be opened. */
  String location() {
    return file.decoded().map(StoredFile::location).orElse(path);
  }

  Optional<String> version() {
    return file.decoded().map(StoredFile::version);
  }

  boolean isView() {
    return file.decoded().map(MetadataVersion::read).filter(MetadataVersion::isView).isPresent();
  }
}
