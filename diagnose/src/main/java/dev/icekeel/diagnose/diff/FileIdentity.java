package dev.icekeel.diagnose.diff;

import dev.icekeel.table.manifest.ManifestEntry;
import java.util.OptionalLong;

/** What tells files apart. The deletion vectors of one Puffin file differ in their offset. */
record FileIdentity(String path, OptionalLong offset) {
  static FileIdentity of(ManifestEntry entry) {
    return new FileIdentity(entry.file().path(), entry.file().contentOffset());
  }
}
