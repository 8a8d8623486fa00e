//! A program written against release 0.1.0. It must go on compiling and passing as it is, so add to
//! it only what a later release adds.

use std::time::Duration;

use rowgames::{Budget, CancelToken, Limit, Method, flip, heaps, zuma};

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[test]
fn the_judges_functions() -> Result<(), rowgames::Error> {
    assert_eq!(rowgames::find_min_step("RRWWRRBBRR", "WB")?, 2i32);
    assert!(rowgames::can_win("++++")?);
    assert_eq!(rowgames::generate_possible_next_moves("+++")?, ["--+", "+--"]);
    assert!(rowgames::find_min_step("R?", "R").is_err());
    Ok(())
}

#[test]
fn limits() -> Outcome {
    let token = CancelToken::new();
    let budget = Budget::unlimited()
        .with_time_limit(Some(Duration::from_secs(600)))
        .with_memory_limit(Some(1 << 30))
        .with_threads(1)
        .with_progress(|progress| assert!(!progress.unit.is_empty()))
        .with_cancel(token.clone());
    token.cancel();
    let board = "RYBGW".repeat(4).parse()?;
    let stopped = zuma::solve(&board, &zuma::Hand::unlimited(), "brute".parse()?, &budget);
    assert_eq!(
        (stopped.status(), stopped.limit()),
        (zuma::Status::Unknown, Some(Limit::Cancelled))
    );
    assert_eq!(Budget::default().time_limit(), Some(Duration::from_secs(60)));
    Ok(())
}

#[test]
fn zuma() -> Outcome {
    let (board, hand): (zuma::Board, zuma::Hand) = ("RRWWRRBBRR".parse()?, "WB".parse()?);
    for method in [Method::Auto, Method::Memo, Method::Brute] {
        let solution: zuma::Solution = zuma::solve(&board, &hand, method, &Budget::default());
        assert_eq!((solution.status(), solution.balls()), (zuma::Status::Solved, Some(2)));
        assert!(zuma::replay(solution.board(), solution.hand(), solution.moves())?.is_cleared());
    }
    let white = zuma::Color::new('W').ok_or("a color")?;
    let replay = zuma::replay(&board, &hand, &[zuma::Move::new(white, 9), "B@8".parse()?])?;
    assert_eq!(replay.steps().map(|step| step.cascade().len()).collect::<Vec<_>>(), [0, 4]);
    assert_eq!(board.play(zuma::Move::new(white, 2))?.to_string(), "BBRR");

    let lost = zuma::solve(&"WRRBBW".parse()?, &"RB".parse()?, Method::Auto, &Budget::default());
    assert_eq!(lost.reason().ok_or("a reason")?.to_string(), "two W on the board and none in hand");

    let recipe = zuma::Recipe::new(12, 4, 3).with_spare(1).with_unique(false);
    let puzzle = zuma::generate(&recipe, 1, &Budget::default())?.next().ok_or("a puzzle")??;
    assert_eq!(format!("{} {}", puzzle.board(), puzzle.hand()), "GGYYBRRYYRBY BGGY");
    Ok(())
}

#[test]
fn flip() -> Outcome {
    let (row, rules): (flip::Row, _) = ("++++-++".parse()?, flip::Rules::default());
    let solution = flip::solve(&row, rules, Method::Auto, &Budget::default());
    assert_eq!((solution.status(), solution.grundy()), (flip::Status::Solved, Some(3)));
    assert_eq!(solution.winning_moves().collect::<Vec<_>>(), [0, 2]);
    assert_eq!(row.after(0, rules).ok_or("a move")?.to_string(), "--++-++");
    let misere = rules.with_width(3)?.with_misere(true);
    assert_eq!(
        flip::solve(&row, misere, Method::Memo, &Budget::default()).first_player_wins(),
        Some(false)
    );
    Ok(())
}

#[test]
fn heaps() -> Outcome {
    let (kayles, budget): (heaps::Rule, _) = ("kayles".parse()?, Budget::default());
    let mut table = heaps::Table::new(kayles.clone());
    table.extend_to(heaps::MAX_HEAP, &budget)?;
    let period: heaps::Period = table.period().ok_or("a period")?;
    assert_eq!((period.preperiod(), period.length(), table.value(27)), (71, 12, Some(8)));
    let summary: heaps::Summary = table.summary(1000).ok_or("a summary")?;
    let copy = summary;
    assert_eq!((summary.max(), copy.max_heap()), (8, 27));

    let mut saved = Vec::new();
    table.write_checkpoint(&mut saved)?;
    let read = heaps::Table::read_checkpoint(saved.as_slice(), &kayles, &budget)?;
    assert_eq!(read.period(), Some(period));

    let solution = heaps::solve(&kayles, &[9, 4], heaps::Play::Normal, &budget)?;
    let best: heaps::Move = solution.winning_move().ok_or("a move")?;
    assert_eq!((solution.grundy(), best.index(), best.from()), (Some(5), 0, 9));
    assert_eq!(
        heaps::solve(&kayles, &[1], heaps::Play::Misere, &budget)?.first_player_wins(),
        Some(false)
    );

    let rules: Vec<heaps::Rule> = heaps::Rule::expand("0.0?")?;
    assert_eq!(
        heaps::survey(&rules[7], 500, &budget)?.search().period().map(|it| it.length()),
        Some(34)
    );
    Ok(())
}
