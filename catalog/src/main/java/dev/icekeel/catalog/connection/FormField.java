package dev.icekeel.catalog.connection;

import dev.icekeel.catalog.PropertyNames;

/**
 * One thing that a connection needs to be told.
 *
 * @param key the property's name; {@code uri}, {@code catalog} and {@code ref} make up the source
 * @param example shown while the field is empty
 * @param initial what a new connection starts with
 */
public record FormField(
    String key, String label, String example, String initial, boolean isRequired) {
  static FormField required(String key, String label, String example) {
    return new FormField(key, label, example, "", true);
  }

  static FormField optional(String key, String label, String example) {
    return new FormField(key, label, example, "", false);
  }

  FormField startingAs(String value) {
    return new FormField(key, label, example, value, isRequired);
  }

  public boolean isSecret() {
    return PropertyNames.isSecret(key);
  }
}
