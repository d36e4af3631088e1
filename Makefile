# A front for people. CMake does the building, and each target first installs the Debian packages that it lacks.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

BUILD_PACKAGES = cc:gcc libc6-dev cmake:cmake libyaml-dev libjansson-dev
TEST_PACKAGES = $(BUILD_PACKAGES) libcmocka-dev libenet-dev libassimp-dev libwebsockets-dev libjs-chart.js libopenmpi-dev \
	openmpi-bin pkg-config:pkg-config python3-jsonschema python3-yaml jq:jq
LINT_PACKAGES = $(TEST_PACKAGES) clang-format-22 clang-tidy-22 flake8:flake8 shellcheck:shellcheck
INSTALL_PACKAGES = $(BUILD_PACKAGES) c++:g++ git:git pkg-config:pkg-config dpkg-dev file:file
GENERATOR_PACKAGES = clang-22 node:nodejs npm:npm
JS_PACKAGES = $(BUILD_PACKAGES) lld-22 wasi-libc libclang-rt-22-dev-wasm32
PLATFORM_PACKAGES = clang-22 lld-22 gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user gcc-mingw-w64-x86-64-win32 wine \
	wine64 wasi-libc libclang-rt-22-dev-wasm32 node:nodejs
BENCH_PACKAGES = $(BUILD_PACKAGES) c++:g++

SOURCES = $(shell find $(wildcard include src tools tests bench examples bindings) \( -name node_modules -o -name generated \) -prune -o \
	\( -name '*.[ch]' -o -name '*.cpp' \) -print)
SCRIPTS = $(shell grep -rlE --exclude-dir=node_modules '^.!/(usr/)?bin/(env ba)?sh' .ci scripts tests bench bindings web)

# $(call build,FOLDER,CMAKE OPTIONS[,TARGET])
build = cmake -S . -B $(1) --log-level=WARNING -DRIPOSTE_TESTS=OFF -DRIPOSTE_BENCH=OFF $(2) >&2 && \
	cmake --build $(1) --parallel $(JOBS) $(if $(3),--target $(3)) >&2
# $(call run_tests,FOLDER[,CTEST OPTIONS])
run_tests = cd $(1) && ctest --parallel $(JOBS) --output-on-failure --no-tests=error $(2)

.PHONY: all run test test-sanitized coverage test-platforms fuzz goldens lint format bench clean
.PHONY: install package test-install generate js csharp lint-bindings test-bindings web play test-web
.NOTPARALLEL:

all:
	@scripts/require $(BUILD_PACKAGES)
	@$(call build,build)

run: all
	@build/riposte run $(ARGS)

test:
	@scripts/require $(TEST_PACKAGES)
	@$(call build,build,-DRIPOSTE_TESTS=ON)
	@$(call run_tests,build)

# A test that is not native C, or would be too slow, opts out with the label `unsanitized`.
test-sanitized:
	@scripts/require $(TEST_PACKAGES)
	@$(call build,build/sanitized,-DRIPOSTE_TESTS=ON -DRIPOSTE_SANITIZE=ON -DCMAKE_C_FLAGS_RELEASE=-O1)
	@$(call run_tests,build/sanitized,--label-exclude unsanitized)

# Counts the lines of the library that the tests run, and writes a page that shows the others. Threads race on the counts,
# which can leave one that gcovr cannot parse.
coverage:
	@scripts/require $(TEST_PACKAGES) gcovr:gcovr
	@$(call build,build/coverage,-DRIPOSTE_TESTS=ON -DCMAKE_C_FLAGS=--coverage -DCMAKE_C_FLAGS_RELEASE=-Og)
	@find build/coverage -name '*.gcda' -delete
	@$(call run_tests,build/coverage,--label-exclude unsanitized)
	@gcovr --gcov-ignore-parse-errors --filter src/ --txt --html-details build/coverage/index.html build/coverage

test-platforms: all
	@scripts/require $(PLATFORM_PACKAGES)
	@JOBS=$(JOBS) tests/platforms/run $(ARGS)

fuzz:
	@scripts/require $(BUILD_PACKAGES) clang-22 libclang-rt-22-dev
	@JOBS=$(JOBS) tests/fuzz/run.sh $(or $(ARGS),brief)

# After a change that is meant to alter behaviour.
goldens: all
	@JOBS=$(JOBS) tests/platforms/run --write

lint:
	@scripts/require $(LINT_PACKAGES)
	@clang-format-22 --dry-run --Werror $(SOURCES)
	@scripts/check-includes
	@flake8 tests
	@shellcheck $(SCRIPTS)
	@$(call build,build,-DRIPOSTE_TESTS=ON -DRIPOSTE_STRICT=ON)
	@run-clang-tidy-22 -quiet -j $(JOBS) -p build '^(?!$(CURDIR)/build/)' >build/tidy.log 2>&1 || \
		{ grep -v -e '^clang-tidy' -e 'warnings\? generated' build/tidy.log; exit 1; }

format: generate
	@scripts/require clang-format-22
	@clang-format-22 -i $(SOURCES)
	@npm run --silent format

# The bindings have rows too, where their tools are installed.
has = $(shell command -v $(1))
bench: $(if $(call has,npm),js $(and $(call has,mono),$(DOTNET_ROOT)$(call has,micromamba),csharp))
	@scripts/require $(BENCH_PACKAGES)
	@$(call build,build,-DRIPOSTE_BENCH=ON)
	@cd build && bench/riposte-bench $(ARGS)

install: all
	@cmake --install build $(if $(PREFIX),--prefix $(PREFIX))

package: all
	@scripts/require dpkg-dev file:file
	@cd build && cpack

test-install: all
	@scripts/require $(INSTALL_PACKAGES)
	@tests/install/run.sh build

generate:
	@scripts/require $(GENERATOR_PACKAGES)
	@[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --loglevel=error --no-audit --no-fund >&2
	@npm run --silent generate

js: generate
	@scripts/require $(JS_PACKAGES)
	@cmake -S bindings/js -B build/js --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
		-DCMAKE_TOOLCHAIN_FILE=$(CURDIR)/cmake/toolchains/wasm.cmake >&2
	@cmake --build build/js --parallel $(JOBS) >&2
	@npm run --silent --workspace bindings/js build

csharp: all generate
	@scripts/require mono-devel
	@$(MAKE) -f bindings/csharp/Makefile library

# All TypeScript, the page's too, whose types come from the built package. C#'s analysers run as it is compiled.
lint-bindings: js
	@npm run --silent lint
	@! git grep -nE '^.{121}' -- '*.cs' '*.ts'

test-bindings: js csharp
	@bindings/js/test/run.sh build/riposte
	@$(MAKE) -f bindings/csharp/Makefile test

# The page is embedded in the command line, which is therefore built after it.
web: js
	@scripts/require libwebsockets-dev libjs-chart.js
	@npm run --silent --workspace web build
	@$(MAKE) all

play: web
	@build/riposte serve $(ARGS)

test-web: web
	@scripts/require chromium:chromium
	@npm run --silent --workspace web test

clean:
	rm -rf build node_modules web/dist bindings/js/dist bindings/*/generated bindings/*/src/generated
