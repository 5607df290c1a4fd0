package dev.icekeel.query.scan;

import dev.icekeel.query.file.FileRows;
import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.relation.ScanRequest;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.rows.RowFile;
import java.sql.SQLException;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.types.Types;

/** What a delete file holds: its own columns, or a deletion vector's paths and positions. */
public final class DeleteFileRows {
  private DeleteFileRows() {}

  public static Relation of(Table table, ContentFile delete) {
    if (delete.isDeletionVector()) {
      return new Vector(table, delete);
    }
    Reading<RowFile> file =
        table.decode(delete, table.open(delete), stored -> RowFile.open(stored, delete.format()));
    return new FileRows(file.orRefuse());
  }

  private record Vector(Table table, ContentFile listed) implements Relation {
    @Override
    public Types.StructType columns() {
      return Types.StructType.of(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS);
    }

    @Override
    public String select(ScanRequest request, StatementContext context) throws SQLException {
      String rows = context.createTable("pos BIGINT");
      context.fill(
          rows,
          appender -> {
            for (var positions = table.deletionVector(listed).orRefuse().positions().iterator();
                positions.hasNext(); ) {
              context.progress().checkCancelled();
              appender.beginRow().append(positions.nextLong()).endRow();
            }
          });
      return "SELECT "
          + listed.referencedDataFile().map(Sql::text).orElse("NULL")
          + ", pos FROM "
          + rows;
    }
  }
}
