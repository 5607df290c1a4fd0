package dev.icekeel.repair.steps;

import static dev.icekeel.query.ready.Quoting.shellText;

import dev.icekeel.query.ready.Quoting;
import dev.icekeel.table.io.FileNames;
import java.util.List;

/** For a table that was opened by its folder or file, whose catalog is not known. */
final class HiveRepointing implements Repointing {
  @Override
  public List<RepairStep> move(String title, Position from, Position to) {
    String beeline = "beeline -u \"${HIVE_URL:?}\" --silent=true --outputformat=tsv2 -e ";
    String properties =
        " SET TBLPROPERTIES ('metadata_location' = "
            + Quoting.sparkText(to.location())
            + ", 'previous_metadata_location' = "
            + Quoting.sparkText(from.location())
            + ")";
    ShellScript script =
        new ShellScript()
            .add(
                "now=$("
                    + beeline
                    + "\"SHOW TBLPROPERTIES ${HIVE_TABLE:?} ('metadata_location')\")")
            .requireUnmoved(
                "printf %s \"$now\" | grep -qF " + shellText("/" + FileNames.of(from.location())))
            .add(beeline + "\"ALTER TABLE $HIVE_TABLE\"" + shellText(properties));
    return List.of(
        new RepairStep(
            title,
            "The table was opened without its catalog. If that still names "
                + FileNames.of(from.location())
                + ", point it at "
                + to.location()
                + ". For a REST, JDBC, Glue or Nessie catalog, open the table through it and write the repair again, to get the command. For a Hive metastore, set HIVE_URL to Hive's JDBC address and HIVE_TABLE to database.table, and run this. Hive cannot check and move in one request, so the writers must be stopped.",
            script.text()));
  }
}
