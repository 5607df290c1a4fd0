package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inventory.Inventory;
import dev.icekeel.diagnose.check.inventory.KnownFile;
import dev.icekeel.diagnose.check.inventory.KnownList;
import dev.icekeel.diagnose.check.inventory.Subject;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.ManifestList;
import java.util.List;

/**
 * The points in a run at which a check is called, in their order. Those that take one file may be
 * called from several threads at once.
 */
public interface Stage {
  Rule rule();

  /** The metadata file alone. */
  interface OnMetadata extends Stage {
    void metadata(Inspection table);
  }

  /** Any file that is missing or corrupt, at whatever depth that showed. */
  interface OnDamage extends Stage {
    void damage(Inspection table, Subject file, Damage damage);
  }

  /** Each whole manifest list. */
  interface OnList extends Stage {
    void list(Inspection table, KnownList known, ManifestList list);
  }

  /** Each live entry of each manifest, once however many snapshots share it. */
  interface OnEntry extends Stage {
    void entry(Inspection table, Entry entry);
  }

  /** Each whole manifest, after its entries. */
  interface OnManifest extends Stage {
    void manifest(Inspection table, ReadManifest manifest);
  }

  /** Each live entry for a file that an earlier entry listed too. */
  interface OnRepeat extends Stage {
    void repeat(Inspection table, KnownFile earlier, KnownFile later);
  }

  /** The finished inventory. */
  interface OnInventory extends Stage {
    void inventory(Inspection table, Inventory inventory);
  }

  /** The other metadata files beside the open one. */
  interface OnVersions extends Stage {
    void versions(Inspection table, Versions versions);
  }

  /** Each data, delete and statistics file that exists. */
  interface OnFile extends Stage {
    void file(Inspection table, Subject known, long recordedSize, StoredFile stored);
  }

  /** Like {@link OnStrays} and before it, for a rule that is whole without a listing. */
  interface OnClues extends Stage {
    void clues(Inspection table, List<StoredFile> strays);
  }

  /** The files in the table's folder that nothing refers to. */
  interface OnStrays extends Stage {
    void strays(Inspection table, List<StoredFile> strays);
  }

  /** Each data or delete file whose footer could be read. */
  interface OnFooter extends Stage {
    void footer(Inspection table, Entry entry, Footer footer);
  }

  /** Each deletion vector, whole or not, in a file that exists. */
  interface OnVector extends Stage {
    void vector(Inspection table, Entry entry, StoredFile stored);
  }

  /** Each data or delete file whose rows could all be read. */
  interface OnRows extends Stage {
    void rows(Inspection table, Entry entry, RowFacts rows);
  }

  /** Once, when every file has been read. */
  interface AfterRows extends Stage {
    void afterRows(Inspection table);
  }
}
