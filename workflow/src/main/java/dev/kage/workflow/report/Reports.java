package dev.kage.workflow.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.kage.generator.Refusal;
import dev.kage.workflow.report.Report.Area;
import dev.kage.workflow.report.Report.Kind;
import dev.kage.workflow.report.Report.Memory;
import dev.kage.workflow.run.Image;
import dev.kage.workflow.run.Image.Section;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Gathers a report from the image alone, so that it describes what was built, not the settings. */
public final class Reports {
  private static final Gson GSON = new Gson();

  private record Manifest(List<Report.Trusted> trusted, Plan plan) {}

  private record Plan(
      String device,
      List<Memory> memories,
      List<Region> mpu,
      Report.RamCost cost,
      List<String> acceptedRisks,
      List<Long> bootloaders) {}

  private record Region(String description) {}

  private record Scan(
      List<Report.Finding> findings, Report.Gadgets gadgets, List<Report.Stack> stacks) {}

  private Reports() {}

  public static Report of(Image image, Optional<Image> stock) throws IOException {
    List<Section> sections = image.sections();
    Manifest manifest = manifest(image, sections);
    Plan plan = manifest.plan();
    Scan scan = scan(image);
    List<Area> areas = areas(sections);
    var sizes = new ArrayList<>(List.of(size(image, areas)));
    if (stock.isPresent()) {
      sizes.add(size(stock.get(), areas(stock.get().sections())));
    }
    return new Report(
        image.file().getFileName().toString(),
        plan.device(),
        plan.memories().stream().map(bank -> filled(bank, areas)).toList(),
        plan.mpu().stream().map(Region::description).toList(),
        scan.stacks(),
        manifest.trusted().stream().filter(source -> source.code() + source.data() > 0).toList(),
        plan.cost(),
        sizes,
        scan.gadgets(),
        problems(image, scan),
        plan.acceptedRisks(),
        plan.bootloaders());
  }

  private static Manifest manifest(Image image, List<Section> sections) throws IOException {
    Section section =
        sections.stream()
            .filter(candidate -> candidate.name().equals(".kage.manifest"))
            .findFirst()
            .orElseThrow(
                () ->
                    new Refusal(
                        image.file() + " is not protected.",
                        "Build and name a Kage configuration."));
    byte[] file = Files.readAllBytes(image.file());
    String json = new String(file, (int) section.offset(), (int) section.size(), UTF_8);
    return GSON.fromJson(json.trim(), Manifest.class);
  }

  /** An image with errors has a report too, so the scanner's status is not what counts. */
  private static Scan scan(Image image) throws IOException {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    image.toolbox().scanner(image.file(), "--format=json").run(out, err);
    if (out.size() == 0) {
      throw new Refusal(err.toString(UTF_8).strip() + "\n", "Build the image again.");
    }
    return GSON.fromJson(out.toString(UTF_8), Scan.class);
  }

  private static List<Report.Finding> problems(Image image, Scan scan) throws IOException {
    var problems = new ArrayList<Report.Finding>();
    for (Report.Finding f : scan.findings()) {
      if (!f.severity().equals("note")) {
        String file = f.file() == null ? null : image.shown(Path.of(f.file()));
        problems.add(
            new Report.Finding(
                f.rule(), f.severity(), f.message(), f.remedy(), file, f.line(), f.suppressed()));
      }
    }
    return problems;
  }

  private static List<Area> areas(List<Section> sections) {
    var areas = new ArrayList<Area>();
    for (Section section : sections) {
      if (section.flags().contains("ALLOC") && section.size() > 0) {
        areas.add(new Area(section.name(), section.start(), section.size(), kind(section)));
        if (section.flags().contains("LOAD") && section.load() != section.start()) {
          areas.add(
              new Area(
                  "values of " + section.name(), section.load(), section.size(), Kind.CONSTANTS));
        }
      }
    }
    areas.sort(Comparator.comparingLong(Area::start));
    return areas;
  }

  private static Kind kind(Section section) {
    return switch (section.name()) {
      case ".kage.text" -> Kind.TRUSTED_CODE;
      case ".kage.gap", ".kage.fill" -> Kind.PADDING;
      case ".kage.data", ".kage.bss", ".kage.noinit" -> Kind.PROTECTED_DATA;
      case ".kage.shadow" -> Kind.SHADOW_STACKS;
      case ".kage.arena" -> Kind.STACKS;
      default -> {
        // ST's scripts leave constructor tables writable, though they lie in flash.
        boolean inPlace = section.flags().contains("LOAD") && section.load() == section.start();
        if (!inPlace) {
          yield Kind.UNTRUSTED_DATA;
        }
        yield section.flags().contains("CODE") ? Kind.HARDENED_CODE : Kind.CONSTANTS;
      }
    };
  }

  private static Memory filled(Memory bank, List<Area> areas) {
    Predicate<Area> inside =
        a -> a.start() >= bank.start() && a.start() - bank.start() < bank.size();
    return new Memory(
        bank.name(), bank.start(), bank.size(), areas.stream().filter(inside).toList());
  }

  private static Report.Size size(Image image, List<Area> areas) {
    long code = total(areas, Kind.TRUSTED_CODE, Kind.HARDENED_CODE);
    return new Report.Size(
        image.file().getParent().getFileName().toString(),
        code,
        code + total(areas, Kind.CONSTANTS, Kind.PADDING),
        total(areas, Kind.PROTECTED_DATA, Kind.SHADOW_STACKS, Kind.STACKS, Kind.UNTRUSTED_DATA));
  }

  private static long total(List<Area> areas, Kind... kinds) {
    return areas.stream()
        .filter(a -> List.of(kinds).contains(a.kind()))
        .mapToLong(Area::size)
        .sum();
  }
}
