package dev.icekeel.query.scan;

import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.relation.ScanRequest;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.TableState;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.scan.Filter;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import org.apache.iceberg.types.Types;

/** The rows at given positions of data files, whatever deletes there are. */
public record ChosenRows(TableState state, List<Part> parts) implements Relation {
  /** Some rows of one data file. */
  public record Part(ManifestEntry data, DeletionVector positions) {}

  @Override
  public Types.StructType columns() {
    return state.schema().asStruct();
  }

  @Override
  public List<Types.NestedField> hiddenColumns() {
    return MetadataColumn.ofLiveRows(state);
  }

  @Override
  public String select(ScanRequest request, StatementContext context) throws SQLException {
    var unlimited =
        new ScanRequest(
            request.columns(), request.neededIds(), Filter.none(), OptionalLong.empty());
    return new ScanSelect(state, unlimited, false, context).ofChosen(parts);
  }
}
