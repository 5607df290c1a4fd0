package dev.icekeel.table.file.lone;

import java.util.List;
import java.util.Map;

/** What decoded of a file. */
public sealed interface Contents
    permits Contents.Described,
        DeleteContent,
        OrcContent,
        ParquetContent,
        ParquetManifestContent,
        PuffinContent,
        ViewContent {
  Contents NOTHING = new Described(new Description(Map.of(), List.of()));

  Description describe();

  /** For the kinds of file that need no more than their description to be shown. */
  record Described(Description describe) implements Contents {}
}
