package dev.icekeel.diagnose.check;

import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.table.io.StoredFile;
import java.util.List;

/**
 * A report with what the check read for it, from which a repair starts.
 *
 * @param unreferenced the files in the table's folder that nothing readable refers to; none at the
 *     depth of metadata, which lists no folder
 */
public record Examination(Report report, HistoryIndex index, List<StoredFile> unreferenced) {}
