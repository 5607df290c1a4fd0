package dev.icekeel.catalog.source;

import dev.icekeel.catalog.Notice;
import dev.icekeel.catalog.Pointer;
import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.folder.MetadataFolder;
import dev.icekeel.catalog.folder.MetadataVersion;
import dev.icekeel.catalog.moved.PathRedirection;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.MetadataParser;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * A table as found at one moment, however damaged: there is always a storage and a metadata path.
 */
public final class LoadedTable {
  private final Source source;
  private final TableName name;
  private final Pointer pointer;
  private final VersionChoice choice;
  private final Reading<TableMetadata> metadata;
  private final Optional<Parsed> readable;
  private final PathRedirection placement;

  private record Parsed(StoredFile file, TableMetadata metadata) {}

  LoadedTable(
      Source source, TableName name, Pointer pointer, VersionChoice choice, Progress progress) {
    this.source = source;
    this.name = name;
    this.pointer = pointer;
    this.choice = choice;
    progress.report("Reading metadata", 0, 0);
    metadata = Reading.attempt(() -> MetadataParser.read(choice.file().orRefuse()));
    Optional<Parsed> own =
        metadata.decoded().map(decoded -> new Parsed(choice.file().orRefuse(), decoded));
    if (metadata.damage().isPresent()
        && choice
            .file()
            .decoded()
            .map(MetadataVersion::read)
            .filter(MetadataVersion::isView)
            .isPresent()) {
      throw new Refusal(
          name + " is a view, not a table. To see its definition: icekeel dump " + choice.path());
    }
    readable = metadata.damage().isEmpty() ? own : lastWholeVersion(progress).or(() -> own);
    placement =
        PathRedirection.of(
            pointer,
            choice.file().decoded().map(StoredFile::location).orElse(choice.path()),
            readable.map(Parsed::metadata),
            source.wishes(pointer),
            progress);
  }

  private Optional<Parsed> lastWholeVersion(Progress progress) {
    OptionalLong number = MetadataVersion.numberOf(choice.path());
    boolean isReachable =
        metadata.damage().filter(damage -> damage.kind() == Damage.Kind.UNREACHABLE).isEmpty();
    boolean hasHistory =
        choice.isGuess() || FileNames.of(FileNames.folderOf(choice.path())).equals("metadata");
    if (!isReachable || !hasHistory) {
      return Optional.empty();
    }
    return Reading.of(() -> metadataFolder(progress).newestFirst(progress))
        .decoded()
        .orElse(List.of())
        .stream()
        .filter(version -> version.number().orElse(-1) <= number.orElse(Long.MAX_VALUE))
        .map(MetadataVersion::file)
        .flatMap(
            file ->
                MetadataParser.read(file) instanceof Reading.Whole<TableMetadata> whole
                    ? Stream.of(new Parsed(file, whole.value()))
                    : Stream.<Parsed>empty())
        .findFirst();
  }

  public Source source() {
    return source;
  }

  public TableName name() {
    return name;
  }

  /** The metadata file that the source means, whether or not it can be read. */
  public String metadataFile() {
    return choice.path();
  }

  /** What {@link #metadataFile()} holds. */
  public Reading<TableMetadata> metadata() {
    return metadata;
  }

  /** Reads the table's recorded paths, redirected if it was moved. */
  public Storage storage() {
    return placement.storage();
  }

  /** The table's folder as it is read: the copy's, if this is one. */
  public String folder() {
    return placement.folder();
  }

  /**
   * Whether the metadata file was picked as the newest of a folder, not named by a catalog or user.
   */
  public boolean isNewestInFolder() {
    return choice.isGuess();
  }

  /**
   * The table for giving answers. If its metadata is damaged, refuses and names the file to open.
   */
  public Table table() {
    metadata
        .damage()
        .ifPresent(
            damage -> {
              throw new Refusal(
                  damage.message()
                      + earlierFile()
                          .map(
                              file ->
                                  " The last version that can be read is "
                                      + file.location()
                                      + "; open that file instead.")
                          .orElse(""));
            });
    return readableTable().orElseThrow();
  }

  /**
   * The table for looking at: where its metadata is damaged, the last whole version or what
   * decoded.
   */
  public Optional<Table> readableTable() {
    return readable.map(
        each ->
            new Table(name.toString(), each.file(), each.metadata(), storage(), source.cache()));
  }

  private Optional<StoredFile> earlierFile() {
    return readable
        .map(Parsed::file)
        .filter(file -> !FileNames.of(file.path()).equals(FileNames.of(choice.path())));
  }

  /** The gravest first. */
  public List<Notice> notices() {
    List<Notice> notices = new ArrayList<>();
    metadata
        .damage()
        .ifPresent(
            damage ->
                notices.add(
                    new Notice(
                        Notice.Kind.DAMAGED_METADATA,
                        damage.message()
                            + earlierFile()
                                .map(
                                    file ->
                                        " Showing the earlier "
                                            + FileNames.of(file.path())
                                            + " instead.")
                                .orElse(""))));
    choice.notices().stream()
        .filter(
            notice -> metadata.damage().isEmpty() || notice.kind() != Notice.Kind.GUESSED_VERSION)
        .forEach(notices::add);
    if (!source.spec().source().equals(Catalogs.SAMPLE)) {
      notices.addAll(placement.notices());
    }
    return notices;
  }

  /**
   * Lists the folder of the metadata file; fails with {@link DamagedFileException} if it may not be
   * listed.
   */
  public MetadataFolder metadataFolder(Progress progress) {
    choice
        .file()
        .damage()
        .filter(damage -> damage.kind() == Damage.Kind.UNREACHABLE)
        .ifPresent(
            damage -> {
              throw damage.exception();
            });
    return MetadataFolder.list(
        pointer.store(),
        FileNames.folderOf(choice.file().decoded().map(StoredFile::location).orElse(choice.path())),
        progress);
  }

  /** The table as the source has it now. */
  public LoadedTable reload(Progress progress) {
    return source.load(name, progress);
  }

  /** Whether a reload found another metadata file, or the same one overwritten. */
  public boolean differsFrom(LoadedTable other) {
    return !choice.path().equals(other.choice.path())
        || !choice
            .file()
            .decoded()
            .map(StoredFile::version)
            .equals(other.choice.file().decoded().map(StoredFile::version));
  }

  /** The table as of another metadata file: a path from its metadata log or its folder. */
  public LoadedTable atMetadataFile(String path, Progress progress) {
    return new LoadedTable(source, name, pointer, choice.earlier(path, storage()), progress);
  }
}
