# docs/contributing.md describes these targets.

# Java 17 takes the encoding of file names from the locale, and the checkout's may have accents.
export LC_ALL := C.UTF-8

PYTEST := tools/python -m pytest
PAYLOAD := build/payload
VERSION := $(shell sed -n '/<version>/{s/ *<[^>]*>//gp;q;}' pom.xml)
WHEELS := $(shell sed -En 's/^\[(pyelftools|capstone-.*)]$$/\1/p' workflow/payload/packages.ini)
JAVA_PARTS := toolchain-adapter generator workflow cli

# Folders are listed too, since deleting a file changes only its folder.
under = $(shell find $(wildcard $1) -name __pycache__ -prune -o -print)
JAR_INPUTS := pom.xml $(call under,$(JAVA_PARTS:=/pom.xml) $(JAVA_PARTS:=/src/main) \
	generator-templates kage-middleware)

.PHONY: payload setup demo dist test test-java bench lint format clean

payload: build/payload.stamp

setup:
	@tools/install-debian

# Maven leaves deleted resources in target/, from where they would reach the jar.
build/kage.jar: $(JAR_INPUTS)
	@echo "kage: building kage.jar" >&2
	@rm -rf $(JAVA_PARTS:=/target/classes/kage-middleware) cli/target/*.jar
	@tools/mvn --quiet -Dmaven.test.skip package
	@install -D -m 644 cli/target/kage.jar $@

build/wheels: workflow/payload/packages.ini
	@rm -rf $@ $@.part && mkdir -p $@.part
	@for name in $(WHEELS); do \
		wheel=$$(python3 workflow/payload/packages.py $$name) && cp "$$wheel" $@.part/$$name.whl || exit; \
	done
	@mv $@.part $@

build/payload.stamp: build/kage.jar build/wheels $(call under,workflow/payload scanner/kage_scanner)
	@rm -rf $(PAYLOAD)
	@cp -R workflow/payload $(PAYLOAD)
	@cp -R build/kage.jar build/wheels LICENSE NOTICE $(PAYLOAD)
	@rm -rf $(PAYLOAD)/__pycache__
	@tools/zip $(PAYLOAD)/scanner.zip scanner/kage_scanner
	@touch $@

include plugin/plugin.mk

dist: setup $(SITE)
	@rm -rf dist && mkdir dist
	@cp $(SITE) dist/kage-update-site-$(VERSION).zip
	@./kage pack dist
	tools/archive dist/kage-$(VERSION).zip

demo: setup
	@rm -rf build/demo
	@samples/demo build/demo/doorlock

test: setup test-java payload
	$(PYTEST) -n 2 --durations=20

test-java:
	tools/mvn test

# A Java part's unit tests, without those of the parts that it depends on.
$(JAVA_PARTS:%=test-%): test-%:
	tools/mvn test -pl $* -am -Dsurefire.failIfNoSpecifiedTests=false \
		-Dtest='dev/kage/$(lastword $(subst -, ,$*))/**/*Test'

test-%:
	$(PYTEST) $(or $(wildcard $*/tests tests/$*),$(error no part is called $*))

bench: setup payload
	benchmarks/run

lint format: setup
	@tools/style $@ $(IN)

clean:
	rm -rf build dist $(JAVA_PARTS:=/target) plugin/*/target plugin/core/payload
