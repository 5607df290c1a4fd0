package dev.icekeel.table.avro;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Quotation;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** Parses the schema in an Avro file's header, whatever its names and defaults. */
public final class AvroSchemas {
  private AvroSchemas() {}

  /** A schema that cannot be parsed is damage to the file at this path. */
  public static Schema parse(String path, String json) {
    var parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
    try {
      return Limits.withinMemory(path, () -> parser.parse(json));
    } catch (DamagedFileException e) {
      throw e;
    } catch (RuntimeException e) {
      if (e.getCause() instanceof StreamConstraintsException limit
          && limit.getOriginalMessage().contains("getMaxNestingDepth")) {
        String levels = Quantities.count(StreamReadConstraints.DEFAULT_MAX_DEPTH, "level");
        throw Damage.unsupported(
                path, "has an Avro schema whose JSON nests deeper than the limit of " + levels)
            .exception();
      }
      throw Damage.corrupt(path, "has an Avro schema that cannot be used: " + Quotation.of(e))
          .exception();
    }
  }
}
