package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.storage.Unreferenced;
import dev.icekeel.diagnose.index.CheckedFile;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.diagnose.index.KnownList;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.ManifestList;
import java.util.List;

/**
 * The points in a run at which a check is called, in their order. Those that take one file may be
 * called from several threads at once.
 */
public interface CheckStage {
  Rule rule();

  /** The metadata file alone. */
  interface OnMetadata extends CheckStage {
    void metadata(CheckContext table);
  }

  /** Any file that is missing or corrupt, at whatever depth that showed. */
  interface OnDamage extends CheckStage {
    void damage(CheckContext table, CheckedFile file, Damage damage);
  }

  /** Each whole manifest list. */
  interface OnList extends CheckStage {
    void list(CheckContext table, KnownList known, ManifestList list);
  }

  /** Each live entry of each manifest, once however many snapshots share it. */
  interface OnEntry extends CheckStage {
    void entry(CheckContext table, DecodedEntry entry);
  }

  /** Each whole manifest, after its entries. */
  interface OnManifest extends CheckStage {
    void manifest(CheckContext table, ReadManifest manifest);
  }

  /** Each live entry for a file that an earlier entry listed too. */
  interface OnRepeat extends CheckStage {
    void repeat(CheckContext table, KnownFile earlier, KnownFile later);
  }

  /** The finished index. */
  interface OnIndex extends CheckStage {
    void indexed(CheckContext table, HistoryIndex index);
  }

  /** The other metadata files beside the open one. */
  interface OnVersions extends CheckStage {
    void versions(CheckContext table, Versions versions);
  }

  /** Each data, delete and statistics file that exists. */
  interface OnFile extends CheckStage {
    void file(CheckContext table, CheckedFile known, long recordedSize, StoredFile stored);
  }

  /**
   * The same files as {@link OnUnreferenced}, before it. If the folder cannot be listed, this stage
   * is skipped and its rule still counts as checked.
   */
  interface OnUnreferencedIfListed extends CheckStage {
    void unreferencedIfListed(CheckContext table, List<StoredFile> unreferenced);
  }

  /** The files in the table's folder that nothing refers to. */
  interface OnUnreferenced extends CheckStage {
    void unreferenced(CheckContext table, List<StoredFile> unreferenced);
  }

  /** The same files, when it has been decided whether they are orphans. */
  interface OnOrphans extends CheckStage {
    void orphans(CheckContext table, Unreferenced unreferenced);
  }

  /** Each data or delete file whose footer could be read. */
  interface OnFooter extends CheckStage {
    void footer(CheckContext table, DecodedEntry entry, Footer footer);
  }

  /**
   * Each of those whose rows are not read, or cannot be, so that its footer is the only witness.
   */
  interface OnFooterAlone extends OnFooter {
    void footerAlone(CheckContext table, DecodedEntry entry, Footer footer);

    @Override
    default void footer(CheckContext table, DecodedEntry entry, Footer footer) {}
  }

  /** Each deletion vector, whole or not, in a file that exists. */
  interface OnVector extends CheckStage {
    void vector(
        CheckContext table, DecodedEntry entry, StoredFile stored, Reading<DeletionVector> reading);
  }

  /** Each data or delete file whose rows could all be read. */
  interface OnRows extends CheckStage {
    void rows(CheckContext table, DecodedEntry entry, RowStatistics rows);
  }

  /** Once, when every file has been read. */
  interface AfterRows extends CheckStage {
    void afterRows(CheckContext table);
  }
}
