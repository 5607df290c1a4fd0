package dev.icekeel.catalog.web;

import dev.icekeel.catalog.store.ConnectionFailure;

/** Where AWS serves its catalogs. */
public final class AwsEndpoints {
  private AwsEndpoints() {}

  public static String of(String service, String region) {
    if (!region.matches("[a-z]+(-[a-z]+)+-\\d+")) {
      throw new ConnectionFailure(
          ConnectionFailure.Stage.REACH,
          "\"" + region + "\" is not an AWS region such as eu-west-1.");
    }
    return "https://"
        + service
        + "."
        + region
        + (region.startsWith("cn-") ? ".amazonaws.com.cn" : ".amazonaws.com");
  }
}
