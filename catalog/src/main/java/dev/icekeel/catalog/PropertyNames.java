package dev.icekeel.catalog;

import static java.util.Map.entry;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What properties are called: Iceberg's names, the other spellings of them, and which are secret.
 */
public final class PropertyNames {
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i).*(secret|password|token|credential|authorization|api[-_]?key|cookie|passphrase).*");
  private static final Pattern ABOUT_A_SECRET =
      Pattern.compile(".*[-._](uri|url|endpoint|enabled|provider|ms)");

  /** A gateway may take its key under any name, so only headers known to be harmless are plain. */
  private static final Pattern SECRET_HEADER =
      Pattern.compile("(?i)header\\.(?!x-iceberg-|polaris-realm).*");

  private static final Map<String, String> SPELLINGS =
      Map.ofEntries(
          entry("s3.region", "client.region"),
          entry("s3.profile-name", "client.profile-name"),
          entry("s3.role-arn", "client.assume-role.arn"),
          entry("client.role-arn", "client.assume-role.arn"),
          entry("s3.role-session-name", "client.assume-role.session-name"),
          entry("client.role-session-name", "client.assume-role.session-name"),
          entry("client.access-key-id", "s3.access-key-id"),
          entry("client.secret-access-key", "s3.secret-access-key"),
          entry("client.session-token", "s3.session-token"),
          entry("s3.proxy-uri", "http-client.proxy-endpoint"),
          entry("s3.signer.uri", "signer.uri"),
          entry("s3.signer.endpoint", "signer.endpoint"),
          entry("auth.oauth2.client_id", "client-id"),
          entry("auth.oauth2.client_secret", "client-secret"),
          entry("auth.oauth2.token_url", "oauth2-server-uri"),
          entry("auth.oauth2.scope", "scope"),
          entry("auth.basic.username", "rest.auth.basic.username"),
          entry("auth.basic.password", "rest.auth.basic.password"),
          entry("nessie.authentication.token", "token"),
          entry("authentication.token", "token"),
          entry("user", "jdbc.user"),
          entry("password", "jdbc.password"));

  private PropertyNames() {}

  /** The properties under Iceberg's names, which win over PyIceberg's, and without stray spaces. */
  public static Map<String, String> standard(Map<String, String> properties) {
    Map<String, String> standard = new HashMap<>();
    properties.forEach(
        (given, text) -> {
          String key = given.strip();
          String value = key.endsWith("password") ? text : text.strip();
          if (key.equals("s3.force-virtual-addressing")) {
            standard.putIfAbsent(
                "s3.path-style-access", String.valueOf(!Boolean.parseBoolean(value)));
          } else if (key.equals("s3.signer")) {
            standard.putIfAbsent("s3.remote-signing-enabled", "true");
          } else if (SPELLINGS.containsKey(key)) {
            standard.putIfAbsent(SPELLINGS.get(key), value);
          } else {
            standard.put(key, value);
          }
        });
    return standard;
  }

  public static boolean isForTrino(String key) {
    return key.startsWith("trino.");
  }

  public static boolean isSecret(String key) {
    return SECRET_HEADER.matcher(key).matches()
        || (SECRET.matcher(key).matches() && !ABOUT_A_SECRET.matcher(key).matches());
  }
}
