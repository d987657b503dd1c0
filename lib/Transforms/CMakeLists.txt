vkkc_compiler_library(vkkcTransforms)
vkkc_add_folder(vkkcTransforms Arrays ArrayBuiltins.cpp Flow.cpp Graph.cpp KeepArrayLoops.cpp
  ScheduleArrays.cpp)
vkkc_add_folder(vkkcTransforms Arrays/Emit Elements.cpp EmitStep.cpp Team.cpp Tiling.cpp)
vkkc_add_folder(vkkcTransforms Arrays/Plan CostlyFactors.cpp Overlap.cpp Plan.cpp Reductions.cpp
  Scratch.cpp ShortReductions.cpp Statements.cpp StepList.cpp Traversal.cpp)
vkkc_add_folder(vkkcTransforms Arrays/Products Chain.cpp Coder.cpp EmitChain.cpp EmitDirect.cpp
  EmitMatrices.cpp EmitProduct.cpp EmitTiled.cpp Meaning.cpp Product.cpp Run.cpp Schedules.cpp
  Tile.cpp Words.cpp)
vkkc_add_folder(vkkcTransforms Arrays/Read Broadcasts.cpp Captures.cpp PlaceChecks.cpp
  ReadProgram.cpp SimplifyStatements.cpp SplitPointers.cpp WatchCallables.cpp)
vkkc_add_folder(vkkcTransforms Arrays/Sequence Lodging.cpp ScalarStep.cpp Sequence.cpp
  SharedValues.cpp StepFunction.cpp)
vkkc_add_folder(vkkcTransforms Calls CallGraph.cpp CarriedValues.cpp FavorSize.cpp Frames.cpp
  FunnelJumps.cpp InlineWhatPays.cpp MergeCalls.cpp ResolveIndirectCalls.cpp)
vkkc_add_folder(vkkcTransforms Common CostModel.cpp DeviceLibrary.cpp Division.cpp Inliner.cpp
  Optimizer.cpp)
vkkc_add_folder(vkkcTransforms Globals BindGlobals.cpp EvaluateGlobals.cpp FrozenGlobals.cpp
  HostWrites.cpp Interpreter.cpp InterpreterMath.cpp InterpreterMemory.cpp)
vkkc_add_folder(vkkcTransforms Legalize AssignParameters.cpp ChooseMatrixScope.cpp
  ExpandBuiltins.cpp ExpandIntrinsics.cpp ExpandWideOperations.cpp IndexAccesses.cpp
  LegalizeIntegers.cpp LimbArithmetic.cpp LinearAddress.cpp LowerAtomics.cpp LowerVolatile.cpp
  MergeAccesses.cpp MoveArraysToScratch.cpp RequireWideIntegers.cpp SplitAccesses.cpp
  TypeArrays.cpp)
vkkc_add_folder(vkkcTransforms Memory BoundLoops.cpp ExcludedKinds.cpp GuardAccesses.cpp
  JoinRoots.cpp LowerFaults.cpp LowerPointers.cpp NoticeMisalignment.cpp PlaceConstants.cpp
  PointerRoots.cpp)
vkkc_add_folder(vkkcTransforms Prepare CheckArrayIndices.cpp DropTypeInformation.cpp
  ExpandVariadics.cpp ForgetPadding.cpp GuardDivisions.cpp LowerThrows.cpp
  NarrowIntegers.cpp NumberSharedArrays.cpp ResumeAfterAborts.cpp SplitCoroutines.cpp
  WarnOfLostLanes.cpp)
vkkc_add_folder(vkkcTransforms Resources BindTextureObjects.cpp ChooseImageAccess.cpp
  ReadUniformBuffers.cpp ResolveImages.cpp)
vkkc_add_folder(vkkcTransforms Simplify BuildEntry.cpp CallMathLibrary.cpp
  CheckSupported.cpp CheckUnrolling.cpp ExpandCopies.cpp FindCooperation.cpp LowerIds.cpp
  LowerPrints.cpp MarkFaults.cpp NarrowDoubles.cpp ReadValuesInPlace.cpp RelaxArithmetic.cpp
  RemoveHints.cpp Scalarize.cpp SizeArrays.cpp WarnOfDoubleLiterals.cpp)
vkkc_add_folder(vkkcTransforms Tune AddressInBytes.cpp AlignArguments.cpp Coarsen.cpp
  GroupInvariantTerms.cpp Lockstep.cpp OverlapLoads.cpp ShareProducts.cpp ShareRareBranches.cpp
  SpecializeOffsets.cpp SpecializeSubgroupCount.cpp UnrollInPart.cpp Unrolling.cpp
  UseReciprocals.cpp WalkPointers.cpp)
vkkc_add_folder(vkkcTransforms Warps CheckEmulation.cpp Divergence.cpp DivideSubgroups.cpp
  EmulateWarps.cpp KeepReturnedAtBarriers.cpp Masking.cpp Segments.cpp SynchronizeVolatile.cpp)
vkkc_add_folder(vkkcTransforms Workarounds AvoidDoubleRounding.cpp BypassEmptyLoops.cpp
  CloseBarrierArms.cpp HideByteSwaps.cpp HideHalfConversions.cpp HideLowBits.cpp
  HideNarrowValues.cpp HideNegatedBounds.cpp HidePrivateArrays.cpp HideSignalingNans.cpp
  HideSignedShifts.cpp HideUniformAddresses.cpp HideUnitChoices.cpp HideWideChoices.cpp
  HideZeroTests.cpp SeparateCarries.cpp SwitchHiddenZeros.cpp TouchBuffersFirst.cpp
  WidenBoolPhis.cpp)
target_link_libraries(vkkcTransforms PUBLIC vkkcIR PRIVATE LLVMBitReader LLVMLinker LLVMPasses)
