import Kernel.Rules.Regions
/-!
The hinge's chambers need no tree. One has a signed order, and says which of its first coordinates lie outside the
cube. There the margins at a label are sorted by taking the wrong coordinates from the largest down, and then the right
ones from the smallest up.
-/
namespace Lovasz.Kernel
open Lean.Grind
variable {K : Type} [OrderedField K] {d : Nat} {α : Type} {u : Score K d}

def arrangements [BEq α] : Nat → List α → List (List α)
  | 0, _ => [[]]
  | length + 1, all => all.flatMap fun a => (arrangements length (all.erase a)).map (a :: ·)

theorem mem_arrangements [BEq α] [LawfulBEq α] {l all : List α} (h : l.Perm all) : l ∈ arrangements l.length all := by
  induction l generalizing all with
  | nil => simp [arrangements]
  | cons a l ih =>
    obtain ⟨mem, rest⟩ := List.cons_perm_iff_perm_erase.1 h
    exact List.mem_flatMap.2 ⟨a, mem, List.mem_map_of_mem (ih rest)⟩

/-- The labels again, as tables, which are quicker to ask. -/
def signedOrders (d : Nat) : List (SignedOrder d) :=
  let signs := (labels d).map Vector.ofFn
  (arrangements d (List.finRange d)).flatMap fun order =>
    if complete : order.Perm (List.finRange d) then signs.map fun s => ⟨order, complete, (s[·])⟩ else []

theorem mem_signedOrders (σ : SignedOrder d) : σ ∈ signedOrders d := by
  refine List.mem_flatMap.2 ⟨σ.order, by simpa [length_order σ.complete] using mem_arrangements σ.complete, ?_⟩
  rw [dif_pos σ.complete]
  exact List.mem_map.2 ⟨_, List.mem_map_of_mem (mem_labels σ.signs), by simp⟩

structure Chamber (d : Nat) extends SignedOrder d where
  outside : Subset d

def chambers (d : Nat) (outsides : List (Subset d)) : List (Chamber d) := (signedOrders d).flatMap fun σ =>
  (outsides.filter fun out => σ.order.Pairwise fun i j => out j → out i).map (⟨σ, ·⟩)

def signedUnit (s : Bool) (i : Fin d) : Vec := scale (if s then 1 else -1) (unit (i + 1))

theorem eval_signedUnit (s : Bool) (i : Fin d) : eval (signedUnit s i) (homogeneous u) = sign s * u i := by
  cases s <;> simp [signedUnit, eval_scale, eval_score, sign, lift_neg, lift_one]

def orderWalls (size : α → Vec) : List α → List Vec
  | [] => []
  | i :: rest => rest.map (fun j => sub (size i) (size j)) ++ orderWalls size rest

theorem within_orderWalls (size : α → Vec) (l : List α) : Within (orderWalls size l) u ↔
    l.Pairwise fun i j => eval (size j) (homogeneous u) ≤ eval (size i) (homogeneous u) := by
  induction l with
  | nil => simp [Within, orderWalls]
  | cons i l ih =>
    rw [List.pairwise_cons, ← ih]
    simp only [Within, orderWalls, List.forall_mem_append, List.forall_mem_map, eval_sub]
    exact and_congr_left fun _ => forall_congr' fun j => imp_congr_right fun _ => by grind

namespace Chamber
variable (c : Chamber d)

def walls : List Vec :=
  let size (i : Fin d) := signedUnit (c.signs i) i
  orderWalls size c.order ++ (List.finRange d).flatMap fun i =>
    [size i, if c.outside i then sub (size i) [1] else sub [1] (size i)]

def centre (i : Fin d) : Rat :=
  times (if c.signs i then 1 else -1) (plus (mkRat (d - c.order.idxOf i : Nat) (d + 1)) (if c.outside i then 1 else 0))

/-- `margins` has 1 − u_i·y_i for each `i`. -/
def form (f : Subset d → Rat) (y : Label d) (margins : Vector Vec d) : Vec :=
  greedyForm f (fun i => if y i == c.signs i && c.outside i then [] else margins[i]) .empty
    (c.order.filter (fun i => !(y i == c.signs i)) ++ (c.order.filter fun i => y i == c.signs i).reverse)

theorem within_iff : Within c.walls u ↔
    c.order.Pairwise (fun i j => sign (c.signs j) * u j ≤ sign (c.signs i) * u i) ∧ ∀ i, 0 ≤ sign (c.signs i) * u i ∧
      if c.outside i then 1 ≤ sign (c.signs i) * u i else sign (c.signs i) * u i ≤ 1 := by
  rw [walls, Within, List.forall_mem_append, ← Within, within_orderWalls]
  simp only [eval_signedUnit, List.forall_mem_flatMap, List.mem_finRange, true_implies, List.forall_mem_cons]
  refine and_congr_right fun _ => forall_congr' fun i => and_congr_right fun _ => ?_
  split <;> simp [eval_sub, eval_signedUnit, eval_const, lift_one] <;> grind

theorem hinge_eq (within : Within c.walls u) (f : Family Rat d) (y : Label d) :
    hinge (lifted K f) u y = eval (c.form (f y) y (.ofFn fun i => sub [1] (signedUnit (y i) i))) (homogeneous u) := by
  obtain ⟨sorted, range⟩ := c.within_iff.1 within
  have margin (i) : u i * sign (y i) = if y i == c.signs i then sign (c.signs i) * u i else -(sign (c.signs i) * u i) :=
      by
    cases y i <;> cases c.signs i <;> simp [sign] <;> grind
  rw [form, eval_greedyForm, hinge, extension_of_sorted (fun _ => positivePart_nonneg _)]
  · congr 1; funext i
    have := range i; have := margin i
    split <;> simp [eval_sub, eval_const, eval_signedUnit, lift_one, positivePart] <;> grind
  · exact ((List.reverse_perm _).append_left _).trans
      (List.perm_append_comm.trans ((List.filter_append_perm _ _).trans c.complete))
  · simp only [List.pairwise_append, List.pairwise_reverse, List.pairwise_filter, List.mem_reverse, List.mem_filter,
      margin]
    refine ⟨sorted.imp ?_, sorted.imp ?_, fun i hi j hj => ?_⟩
    · intro i j; simp only [positivePart]; grind
    · intro i j; simp only [positivePart]; grind
    · have := (range i).1; have := (range j).1
      clear range margin; simp only [positivePart]; grind
end Chamber

theorem exists_chamber (u : Score K d) {outsides : List (Subset d)}
    (mem : (fun i => decide (1 < absolute (u i))) ∈ outsides) :
    ∃ c ∈ chambers d outsides, Within c.walls u := by
  obtain ⟨σ, sorts⟩ := exists_order u
  refine ⟨⟨σ, _⟩, List.mem_flatMap.2 ⟨σ, mem_signedOrders σ, List.mem_map_of_mem (List.mem_filter.2 ⟨mem,
    decide_eq_true (sorts.2.imp (by grind))⟩)⟩, (Chamber.within_iff _).2 ?_⟩
  simp only [← absolute_of_sign (sorts.1 _)]
  exact ⟨sorts.2, fun i => by grind [absolute]⟩

def cubeWalls (d : Nat) : List Vec := (List.finRange d).flatMap fun i => [true, false].map (sub [1] <| signedUnit · i)

/-- The number of pieces on the whole space, or on the cube. -/
def hingePieces (f : Family Rat d) (q : Fin (labels d).length → Rat) (cube : Bool) : Option Nat :=
  let terms := ((List.finRange _).filter (q · ≠ 0)).map fun y =>
    let label := Vector.ofFn (labels d)[y]
    (q y, label, Vector.ofFn fun i : Fin d => sub [1] (signedUnit label[i] i))
  countPieces (if cube then cubeWalls d else []) (chambers d (if cube then [.empty] else labels d)) (·.walls)
    (fun c => addAll (terms.map fun (weight, y, margins) => scale weight (c.form (f (y[·])) (y[·]) margins))) (·.centre)

theorem hingePieces_sound {f : Family Rat d} {q} {p : Distribution K _} {cube : Bool} {count : Nat}
    (ok : hingePieces f q cube = some count) (hp : HasWeights p q) :
    HasCount (IsPiece (if cube then InCube else (hingeSurrogate f).InDomain) ((hingeSurrogate f).risk p)) count := by
  refine countPieces_sound ok (fun u => ?_) (fun u inside => exists_chamber u ?_) fun c mem u _ within => ?_
  · cases cube
    · exact iff_of_true (hinge_inDomain u) (by simp [Within])
    · simp only [if_true, InCube, Within, cubeWalls, List.forall_mem_flatMap, List.mem_finRange, true_implies]
      refine forall_congr' fun i => ?_
      simp [eval_sub, eval_const, eval_signedUnit, lift_one, sign, absolute]; grind
  · cases cube
    · exact mem_labels _
    · exact List.mem_singleton.2 (funext fun i => by have : absolute (u i) ≤ 1 := inside i; grind)
  · rw [Surrogate.risk, hp, eval_addAll, sum_map, sum_map, sum_filter]
    · refine sum_congr fun y _ => ?_
      simp only [hingeSurrogate, Expr.value, eval_scale, Fin.getElem_fin, Vector.getElem_ofFn]
      exact congrArg _ (c.hinge_eq within f _)
    · intro y _ zero
      simp only [eval_scale, show q y = 0 by simpa using zero, lift_zero, Semiring.zero_mul]

end Lovasz.Kernel
