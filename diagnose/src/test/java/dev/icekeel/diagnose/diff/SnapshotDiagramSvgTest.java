package dev.icekeel.diagnose.diff;

import static dev.icekeel.sample.Row.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.Table;
import dev.icekeel.table.TableState;
import dev.icekeel.table.work.Progress;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class SnapshotDiagramSvgTest {
  @Test
  void thePictureIsWellFormedAndKeepsAHostilePartitionAsText(@TempDir Path folder)
      throws Exception {
    TestTable written =
        TestTable.in(folder)
            .schema("town string")
            .partitionBy("town")
            .create()
            .append(row("Bern"))
            .append(row("<script>&\u001b"));
    try (Source source = Source.open(SourceSpec.of(written.folder().toString()), Progress.NONE)) {
      Table table = source.loadSelected(Progress.NONE).table();
      TableState from = table.at(new AsOf.SnapshotId(written.snapshotIds().getFirst()));
      String svg =
          SnapshotDiagramSvg.of(
              SnapshotDiagram.of(
                  from,
                  table.now(),
                  FileChanges.of(from, table.now(), Progress.NONE),
                  Progress.NONE));

      Document picture =
          DocumentBuilderFactory.newInstance()
              .newDocumentBuilder()
              .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)));

      assertThat(picture.getElementsByTagName("script").getLength()).isZero();
      assertThat(picture.getDocumentElement().getTextContent()).contains("#1", "#2");
    }
  }
}
