# Builds the netstandard2.0 assembly with the .NET SDK's compiler and analysers, and runs it on Mono. The project's
# Makefile calls this, from its root, once the raw layer and the shared library are there.
OUT = build/csharp
DOTNET_ROOT ?= $(CURDIR)/build/dotnet/lib/dotnet
SDK = $$(ls -d $(DOTNET_ROOT)/sdk/* | tail -n 1)
CSC = $(DOTNET_ROOT)/dotnet $(SDK)/Roslyn/bincore/csc.dll -nologo -nostdlib -unsafe -optimize -langversion:7.3 \
	-warnaserror $(foreach name,NetAnalyzers CSharp.NetAnalyzers, \
	-analyzer:$(SDK)/Sdks/Microsoft.NET.Sdk/analyzers/Microsoft.CodeAnalysis.$(name).dll)
ON_MONO = $(foreach name,mscorlib System System.Core Facades/netstandard,-r:/usr/lib/mono/4.5/$(name).dll) \
	-r:$(OUT)/Riposte.dll

.PHONY: library test

library: $(DOTNET_ROOT)/dotnet
	@mkdir -p $(OUT)
	@$(CSC) -r:$(SDK)/ref/netstandard.dll -target:library -out:$(OUT)/Riposte.dll -recurse:'bindings/csharp/src/*.cs'
	@$(CSC) $(ON_MONO) -out:$(OUT)/Battle.exe bindings/csharp/bench/Battle.cs

test: library
	@$(CSC) $(ON_MONO) -out:$(OUT)/Tests.exe bindings/csharp/test/Tests.cs
	@$(CC) -Iinclude bindings/csharp/generated/layout.c -o $(OUT)/layout
	@$(OUT)/layout | LD_LIBRARY_PATH=build mono $(OUT)/Tests.exe
	@$(CSC) $(ON_MONO) -out:$(OUT)/Example.exe bindings/csharp/Example.cs
	@LD_LIBRARY_PATH=build mono $(OUT)/Example.exe | grep 'to the'

$(DOTNET_ROOT)/dotnet:
	@echo "Installing the .NET SDK from conda-forge; to use your own, set DOTNET_ROOT" >&2
	@micromamba create --yes --quiet --prefix $(CURDIR)/build/dotnet --channel conda-forge dotnet-sdk
