package dev.icekeel.query;

import dev.icekeel.query.engine.TemporaryTables;
import dev.icekeel.query.relation.FileCounts;
import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.relation.ScanRequest;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.scan.Filter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.iceberg.types.Types;

/** Puts relations where a query expects them, in the database that runs it. */
final class Views {
  private final TemporaryTables temporary;
  private final StatementContext context;
  private final QueryOptions options;
  private final List<ScanReport> reports = new ArrayList<>();

  Views(TemporaryTables temporary, StatementContext context, QueryOptions options) {
    this.temporary = temporary;
    this.context = context;
    this.options = options;
  }

  List<ScanReport> reports() {
    return List.copyOf(reports);
  }

  void create(PlannedQuery query) throws SQLException {
    query.notices().forEach(context::notice);
    for (int i = 0; i < query.tables().size(); i++) {
      BoundTable table = query.tables().get(i);
      String name = table.nameIn(PlannedQuery.schema(temporary, i));
      Optional<ScanRequest> request = query.requests().get(i);
      if (request.isPresent()) {
        context.execute("CREATE VIEW " + name + " AS " + select(table.relation(), request.get()));
      } else {
        context.execute("CREATE TABLE " + name + " (" + definitions(table.columns()) + ")");
      }
      FileCounts files = context.takeCounts();
      if (table.target().isPresent()) {
        TableNames.Target target = table.target().get();
        Filter filter = request.map(ScanRequest::filter).orElse(Filter.none());
        reports.add(new ScanReport(target.name(), target.state(), files, filter));
      }
    }
  }

  /** The relation's rows under its columns' names and types. */
  String select(Relation relation, ScanRequest request) throws SQLException {
    List<Types.NestedField> fields = request.columns().fields();
    List<String> names = Sql.names(request.columns());
    var columns = new StringJoiner(", ");
    for (int i = 0; i < fields.size(); i++) {
      columns.add(
          Sql.cast("#" + (i + 1), fields.get(i).type()) + " AS " + Sql.identifier(names.get(i)));
      if (!names.get(i).equals(fields.get(i).name())) {
        context.notice(
            "SQL cannot tell names apart by case, so the column "
                + fields.get(i).name()
                + " is called "
                + names.get(i)
                + " here.");
      }
    }
    ScanRequest asked =
        options.prune()
            ? request
            : new ScanRequest(
                request.columns(), request.neededIds(), Filter.none(), request.limit());
    return "SELECT " + columns + " FROM (" + relation.select(asked, context) + ")";
  }

  /** The columns of CREATE TABLE, with NOT NULL so that DESCRIBE shows it. */
  private static String definitions(Types.StructType columns) {
    List<String> names = Sql.names(columns);
    var definitions = new StringJoiner(", ");
    for (int i = 0; i < names.size(); i++) {
      Types.NestedField field = columns.fields().get(i);
      String notNull = field.isRequired() ? " NOT NULL" : "";
      definitions.add(Sql.identifier(names.get(i)) + " " + Sql.type(field.type()) + notNull);
    }
    return definitions.toString();
  }
}
