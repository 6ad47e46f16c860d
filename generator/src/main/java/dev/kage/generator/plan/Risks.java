package dev.kage.generator.plan;

import dev.kage.generator.Refusal;
import java.util.List;

/** The gaps in protection that a user can accept, each by its name. */
public final class Risks {
  public static final String DMA_INTO_STACKS = "dma-into-stacks";
  static final String ETHERNET = "ethernet-dma";
  static final String EXTERNAL_CODE = "external-code";
  static final String NEW_IMAGE = "new-image";
  static final String SECOND_CORE = "second-core";

  /** Those that have no constant here lift the guard of the same name in the device data. */
  public static final List<String> NAMES =
      List.of(
          "dcmipp",
          DMA_INTO_STACKS,
          ETHERNET,
          EXTERNAL_CODE,
          "gfxmmu",
          "gpdma",
          "gpu2d",
          "mdma",
          NEW_IMAGE,
          "radio-core",
          "sdmmc-dma",
          SECOND_CORE,
          "usb-dma");

  private Risks() {}

  static void checkNames(PlanRequest request) {
    for (String name : request.choices().acceptedRisks()) {
      if (!NAMES.contains(name)) {
        throw new Refusal(
            "The setting acceptedRisks names " + name + ", which is no risk that Kage knows.",
            "Choose from " + String.join(", ", NAMES) + ".");
      }
    }
  }

  public static boolean isAccepted(PlanRequest request, String name) {
    return request.choices().acceptedRisks().contains(name);
  }

  /**
   * Refuses unless the risk is accepted. {@code alternative} is a sentence without its full stop.
   */
  static void require(PlanRequest request, String name, String cause, String alternative) {
    if (!isAccepted(request, name)) {
      throw new Refusal(cause, alternative + ", or " + howToAccept(name));
    }
  }

  static String howToAccept(String name) {
    return "accept the risk by adding " + name + " to acceptedRisks in Kage/kage.properties.";
  }
}
