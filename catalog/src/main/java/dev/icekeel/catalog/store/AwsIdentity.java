package dev.icekeel.catalog.store;

import dev.icekeel.catalog.secret.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;

/** Who we are to AWS, and in which region. */
public final class AwsIdentity {
  private AwsIdentity() {}

  /**
   * The keys or profile under a prefix such as {@code glue}, else those for S3, else the SDK's; and
   * with them the role, if one is to be assumed.
   */
  public static AwsCredentialsProvider credentials(Map<String, String> properties, String prefix) {
    AwsCredentialsProvider own = ownCredentials(properties, prefix);
    return properties.containsKey(AssumedRole.ARN) ? AssumedRole.of(properties, own) : own;
  }

  /** The same keys, which from now on are masked if a server repeats them. */
  public static AwsCredentials remembered(AwsCredentials keys) {
    Secrets.rememberForEchoes(keys.secretAccessKey());
    if (keys instanceof AwsSessionCredentials session) {
      Secrets.rememberForEchoes(session.sessionToken());
    }
    return keys;
  }

  private static AwsCredentialsProvider ownCredentials(
      Map<String, String> properties, String prefix) {
    for (String each : List.of(prefix, "s3")) {
      String id = properties.get(each + ".access-key-id");
      if (id != null) {
        String secret = properties.getOrDefault(each + ".secret-access-key", "");
        String token = properties.getOrDefault(each + ".session-token", "");
        if (id.isBlank() || secret.isBlank()) {
          throw new ConnectionFailure(
              ConnectionFailure.Stage.SIGN_IN,
              "Give both " + each + ".access-key-id and " + each + ".secret-access-key.");
        }
        return StaticCredentialsProvider.create(
            token.isEmpty()
                ? AwsBasicCredentials.create(id, secret)
                : AwsSessionCredentials.create(id, secret, token));
      }
    }
    return profile(properties, prefix)
        .<AwsCredentialsProvider>map(ProfileCredentialsProvider::create)
        .orElseGet(() -> DefaultCredentialsProvider.builder().build());
  }

  /**
   * The region under a key, else {@code client.region}, else that of the environment or profile.
   */
  public static String region(Map<String, String> properties, String key) {
    return findRegion(properties, key)
        .orElseThrow(
            () ->
                new ConnectionFailure(
                    ConnectionFailure.Stage.REACH,
                    "No AWS region is set. Give one as client.region, or in AWS_REGION."));
  }

  static Optional<String> findRegion(Map<String, String> properties, String key) {
    String given = properties.getOrDefault(key, properties.get("client.region"));
    if (given != null) {
      return Optional.of(given);
    }
    String profile = profile(properties, key.substring(0, key.indexOf('.'))).orElse(null);
    try {
      return Optional.of(
          new AwsRegionProviderChain(
                  new SystemSettingsRegionProvider(), new AwsProfileRegionProvider(null, profile))
              .getRegion()
              .id());
    } catch (SdkException noneIsSet) {
      return Optional.empty();
    }
  }

  private static Optional<String> profile(Map<String, String> properties, String prefix) {
    return Optional.ofNullable(
        properties.getOrDefault(prefix + ".profile-name", properties.get("client.profile-name")));
  }
}
