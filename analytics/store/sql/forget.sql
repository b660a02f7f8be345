-- Drops all that came from the files in `gone`.
DELETE FROM store.records WHERE copy IN (SELECT copy FROM store.copies SEMI JOIN gone USING (file));
DELETE FROM store.copies WHERE file IN (FROM gone);
DELETE FROM store.play_rows WHERE occasion IN (SELECT occasion FROM store.occasions SEMI JOIN gone USING (file));
DELETE FROM store.occasions WHERE file IN (FROM gone);
DELETE FROM store.players WHERE file IN (FROM gone);
DELETE FROM store.endings WHERE file IN (FROM gone);
DELETE FROM store.left_out WHERE file IN (FROM gone);
DELETE FROM store.remarks WHERE file IN (FROM gone);
DELETE FROM store.problems WHERE file IN (FROM gone);
DELETE FROM store.files WHERE file IN (FROM gone);
