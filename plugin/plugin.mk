# The STM32CubeIDE plugin. It is compiled against the oldest Eclipse that it runs in.
OLDEST_ECLIPSE := 4.30

SITE := build/kage-update-site.zip
PLUGIN_PARTS := plugin/core plugin/ui plugin/feature plugin/site
comma := ,
MAVEN_REPOSITORY ?= $(HOME)/.m2/repository

# $(call tycho,RELEASE,MODULES). Maven's own trusted checksums fail on what Tycho resolves.
tycho = tools/mvn --quiet -Pplugin -Dosgi.platform=gtk.linux.x86_64 -Declipse=$1 \
	-Dmaven.repo.local="$(MAVEN_REPOSITORY)" -pl $(subst $() ,$(comma),$2) package && \
	(cd "$(MAVEN_REPOSITORY)" && sha256sum --check --quiet) <plugin/platform/$1/checksums.sha256

.PRECIOUS: build/eclipse-%.target

build/eclipse-%.target: plugin/platform/%/checksums.sha256 plugin/platform/target.py
	@mkdir -p build
	@python3 plugin/platform/target.py $< >$@.new && mv $@.new $@

$(SITE): build/payload.stamp build/eclipse-$(OLDEST_ECLIPSE).target plugin/pom.xml \
		$(filter-out %/target %/payload,$(wildcard $(PLUGIN_PARTS:=/*))) \
		$(call under,plugin/*/src plugin/*/META-INF plugin/*/OSGI-INF plugin/*/icons)
	@echo "kage: building the update site" >&2
	@rm -rf $(PLUGIN_PARTS:=/target) plugin/core/payload
	@cp -R $(PAYLOAD) plugin/core/payload
	@$(call tycho,$(OLDEST_ECLIPSE),$(PLUGIN_PARTS))
	@cp plugin/site/target/*.zip $@

# A plain Eclipse of one release, for the tests.
build/eclipse-%.stamp: build/eclipse-%.target $(wildcard plugin/workbench/*)
	@rm -rf build/eclipse-$*
	@$(call tycho,$*,plugin/workbench)
	@touch $@

# Built beforehand, since tests that run side by side would each start building it.
test: $(SITE)
